import type { Tx } from "@/lib/db/client";
import type { ToolResult } from "@/lib/domain/transcript";
import { type Claim, lockAndFence } from "./fence";
import { wakeRun } from "./start-run";

/** The call's thread must be locked. Does nothing to a slot that is already filled. */
export async function fillCall(tx: Tx, callId: string, result: ToolResult, startedAt?: Date): Promise<void> {
  await tx.toolCall.updateMany({
    where: { id: callId, result: null },
    data: { result: JSON.stringify(result), startedAt, finishedAt: new Date() },
  });
}

/** Records that a call with outside effects is under way, so that it is never made a second time. */
export async function markStarted(tx: Tx, claim: Claim, callId: string, startedAt: Date): Promise<void> {
  await lockAndFence(tx, claim);
  await tx.toolCall.updateMany({ where: { id: callId }, data: { startedAt } });
}

/** Answers a waiting parent, and wakes it if that was the last answer that it needed. */
export async function answerParent(tx: Tx, callId: string, result: ToolResult): Promise<void> {
  await fillCall(tx, callId, result);
  const { threadId, runId } = await tx.toolCall.findUniqueOrThrow({ where: { id: callId } });
  const open = await tx.toolCall.count({ where: { threadId, runId, result: null } });
  if (open === 0) await wakeRun(tx, runId);
}
