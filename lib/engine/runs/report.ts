import type { RunRow, Tx } from "@/lib/db/client";
import type { Outcome } from "@/lib/domain/failures";
import { newId } from "@/lib/domain/ids";
import { LIMITS } from "@/lib/domain/limits";
import { resultText } from "@/lib/domain/notice-text";
import { postNotice } from "@/lib/engine/cards/post";
import { type Lineage, liveRun } from "@/lib/engine/lock";
import { claimNotice } from "@/lib/engine/spending/budget";
import { answerParent } from "./tool-calls";

/** Tells the one party that is owed a run's end: the waiting call, else the live parent, else the conversation. */
export async function report(tx: Tx, lineage: Lineage, run: RunRow, outcome: Outcome): Promise<void> {
  const { conversation, parent, thread } = lineage;
  if (thread.kind === "conversation") return noteUnfinishedTurn(tx, run);
  if (run.parentCallId) {
    return answerParent(tx, run.parentCallId, {
      text: resultText(thread.id, run),
      isError: run.status !== "completed",
    });
  }
  if (run.status === "cancelled" || run.quiet) return;

  const fired = thread.scheduleId !== null && thread.parentId === null;
  const reader = parent && (await liveRun(tx, parent.id)) ? parent : conversation;
  // A notice to a parent is no card, so it must not count as having told the user.
  let onceKey = outcome.status === "failed" && reader !== parent ? outcome.capKey : undefined;
  if (onceKey && !(await claimNotice(tx, onceKey))) {
    // One card a day speaks for all that the clock starts; whoever asked for a task still hears of it.
    if (thread.scheduleId && !run.human && thread.origin !== "manual") return;
    onceKey = undefined;
  }
  // A firing's stray children don't wake a conversation that never asked for them.
  const wanted = reader === parent || !(thread.scheduleId && thread.parentId);
  await postNotice(tx, reader, {
    kind: fired ? "schedule" : "task",
    label: thread.title,
    body: run.error ?? run.result ?? "",
    bodyZh: run.errorZh,
    status: run.status,
    reason: run.reason,
    late: thread.late,
    runId: run.id,
    onceKey,
    taskId: thread.id,
    scheduleId: fired ? thread.scheduleId : null,
    wake: run.wakes && wanted && run.wakeDepth < LIMITS.wakeUps,
    wakeDepth: run.wakeDepth + 1,
  });
}

async function noteUnfinishedTurn(tx: Tx, run: RunRow): Promise<void> {
  if (run.status === "completed") return;
  await tx.inboxItem.createMany({
    data: {
      id: newId(),
      threadId: run.threadId,
      kind: "ended",
      body: run.error ?? run.result ?? "",
      bodyZh: run.errorZh,
      status: run.status,
      reason: run.reason,
      runId: run.id,
      // For the user's eyes only.
      deliveredAt: run.finishedAt,
    },
  });
}
