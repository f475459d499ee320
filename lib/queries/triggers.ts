import type { ScheduleRow, Tx } from "@/lib/db/client";
import { notFound } from "@/lib/domain/errors";
import type { Trigger } from "@/lib/domain/wire/trigger";
import { config } from "@/lib/host/config";
import { decrypt } from "@/lib/host/secrets";

export function toTrigger({ triggerKey, triggerSecret }: Pick<ScheduleRow, "triggerKey" | "triggerSecret">): Trigger {
  const path = triggerKey && `/api/hooks/${triggerKey}`;
  const { publicUrl } = config();
  return {
    path,
    url: path && publicUrl && publicUrl + path,
    signed: triggerSecret !== null,
    secret_lost: triggerSecret !== null && decrypt(triggerSecret) === null,
  };
}

export async function getTrigger(tx: Tx, id: string): Promise<Trigger> {
  const schedule = await tx.schedule.findFirst({ where: { id, state: { not: "deleted" } } });
  if (!schedule) throw notFound("schedule", id);
  return toTrigger(schedule);
}
