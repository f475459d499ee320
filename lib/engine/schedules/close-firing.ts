import type { Prisma, RunRow, ScheduleRow, ThreadRow, Tx } from "@/lib/db/client";
import { startOfNextDay } from "@/lib/domain/day";
import type { Outcome } from "@/lib/domain/failures";
import { LIMITS } from "@/lib/domain/limits";
import { clipMiddle } from "@/lib/domain/text";
import { postNotice } from "@/lib/engine/cards/post";
import { type Lineage, lockSchedule } from "@/lib/engine/lock";
import { config } from "@/lib/host/config";
import { pausing } from "./edit";

type Update = Prisma.ScheduleUpdateManyMutationInput;

/** Tells a schedule how its task ended. */
export async function closeFiring(
  tx: Tx,
  { conversation, thread }: Lineage,
  run: RunRow,
  outcome: Outcome,
): Promise<void> {
  const schedule = thread.scheduleId ? await lockSchedule(tx, thread.scheduleId) : null;
  if (!schedule) return;
  const latest = !schedule.lastRunAt || thread.createdAt >= schedule.lastRunAt;
  const data: Update = {
    ...(latest && { lastStatus: run.status }),
    ...(schedule.queued && { attendAt: schedule.nextFireAt }),
    // A follow-up of an old firing says nothing about how the schedule is doing.
    ...((latest || !(await isFollowUp(tx, thread))) &&
      (await consequences(tx, conversation, schedule, thread, run, outcome))),
  };
  await tx.schedule.updateMany({ where: { id: schedule.id }, data });
}

/** The user may continue a firing's task, and so may the chat's agent. */
async function isFollowUp(tx: Tx, thread: ThreadRow): Promise<boolean> {
  return (await tx.run.count({ where: { threadId: thread.id } })) > 1;
}

async function consequences(
  tx: Tx,
  conversation: ThreadRow,
  schedule: ScheduleRow,
  thread: ThreadRow,
  run: RunRow,
  outcome: Outcome,
): Promise<Update> {
  if (outcome.status === "cancelled") return {};
  if (outcome.status === "completed") {
    // After a quiet run, the next firing is better served by what the user was last told.
    const lastResult = run.quiet ? undefined : clipMiddle(run.result ?? "", LIMITS.noticeChars);
    return { failures: 0, lastResult, baseline: thread.sighting ?? undefined };
  }
  if (outcome.capKey) return (await isFollowUp(tx, thread)) ? {} : recordCapped(tx, schedule, thread);

  const failures = schedule.failures + 1;
  if (failures < LIMITS.failuresToPause || !schedule.enabled || schedule.doneAt) return { failures };
  await postNotice(tx, conversation, {
    kind: "system",
    label: schedule.name,
    body: `Paused after ${failures} failures in a row. Turn it on again once this is mended: ${outcome.words.en}`,
    bodyZh: `连续失败 ${failures} 次，已暂停。解决以下问题后请重新启用：${outcome.words.zh}`,
    scheduleId: schedule.id,
  });
  return { ...pausing("failures"), failures };
}

/** The day's cap is no fault of the schedule's, and a one-shot that it stopped gets its turn tomorrow. */
async function recordCapped(tx: Tx, schedule: ScheduleRow, thread: ThreadRow): Promise<Update> {
  await tx.firing.updateMany({ where: { taskId: thread.id }, data: { outcome: "capped" } });
  if (!schedule.doneAt || schedule.deletedAt || thread.origin !== "schedule") return {};
  const tomorrow = startOfNextDay(tx.clock.now(), config().tz);
  return { doneAt: null, nextFireAt: tomorrow, attendAt: tomorrow };
}
