import type { Prisma, ScheduleRow, Tx } from "@/lib/db/client";
import { newId } from "@/lib/domain/ids";
import { nextFire } from "@/lib/domain/rule/fire-times";
import type { Rule } from "@/lib/domain/rule/rule";

export type NewSchedule = Rule & Omit<Prisma.ScheduleCreateManyInput, keyof Rule | "id" | "nextFireAt" | "attendAt">;

export function addSchedule(tx: Tx, schedule: NewSchedule, now = new Date()): Promise<ScheduleRow> {
  const nextFireAt = schedule.enabled === false ? null : nextFire(schedule, now);
  return tx.schedule.create({ data: { ...schedule, id: newId(), createdAt: now, nextFireAt, attendAt: nextFireAt } });
}
