import type { Tx } from "@/lib/db/client";
import { newId } from "@/lib/domain/ids";
import { lockListedSchedule } from "@/lib/engine/lock";
import { startTask } from "@/lib/engine/runs/start";
import { firingTask } from "./firing-task";
import { requireSoundRule } from "./set-aside";

/** Runs a schedule beside its rule: the next time stays, and a one-shot isn't used up. */
export async function fireNow(tx: Tx, scheduleId: string, cause: "manual" | "trigger", news?: string): Promise<string> {
  const schedule = await lockListedSchedule(tx, scheduleId);
  requireSoundRule(schedule);
  const now = tx.clock.now();
  const task = firingTask(schedule, { origin: cause, scheduledFor: now, late: false, news });
  const taskId = await startTask(tx, { ...task, createdAt: now });
  await tx.firing.createMany({
    data: {
      createdAt: tx.clock.now(),
      id: newId(),
      scheduleId,
      cause,
      scheduledFor: now,
      until: now,
      outcome: "ran",
      taskId,
    },
  });
  await tx.schedule.updateMany({ where: { id: scheduleId }, data: { lastRunAt: now, lastStatus: "running" } });
  return taskId;
}
