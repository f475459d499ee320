import type { ScheduleRow, Tx } from "@/lib/db/client";
import { planWithdrawal } from "@/lib/domain/firing-plan";
import { ruleProblem } from "@/lib/domain/rule/damage";
import { recordSkipped } from "./advance";

/** Gives the waiting due times of a locked schedule their rows. Whatever clears or replaces its next time calls this first. */
export async function withdrawDueTimes(tx: Tx, schedule: ScheduleRow, now = tx.clock.now()): Promise<void> {
  const due = schedule.nextFireAt;
  if (!due || due > now) return;
  // Of a rule that can't be read, only the stored time is known.
  const rows = !ruleProblem(schedule)
    ? planWithdrawal(schedule, now)
    : [{ outcome: "missed" as const, scheduledFor: due, until: due, count: 1 }];
  for (const skipped of rows) await recordSkipped(tx, schedule.id, skipped);
}
