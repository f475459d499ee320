import { Prisma, type Tx } from "@/lib/db/client";
import type { Todo, ToolResult } from "@/lib/domain/transcript";
import { type Claim, withFence, whileHeld } from "./fence";
import { wakeRun } from "./start";

const { sql } = Prisma;

/** The call's thread must be locked. Does nothing to a slot that is already filled. */
export async function fillCall(tx: Tx, callId: string, result: ToolResult, startedAt?: Date): Promise<void> {
  await tx.toolCall.updateMany({
    where: { id: callId, result: null },
    data: { result: JSON.stringify(result), startedAt, finishedAt: tx.clock.now() },
  });
}

async function changeOwnCall(tx: Tx, claim: Claim, callId: string, change: Prisma.Sql): Promise<void> {
  await whileHeld(
    tx,
    claim,
    sql`${withFence(claim)}, changed AS (
      UPDATE "ToolCall" SET ${change} WHERE "id" = ${callId} AND "result" IS NULL AND EXISTS (SELECT FROM held)
    ) SELECT "id" FROM held`,
  );
}

/** `fillCall` for the run's own worker, in one statement with the lock and the fence. */
export function fillOwnCall(tx: Tx, claim: Claim, callId: string, result: ToolResult, startedAt?: Date): Promise<void> {
  const times = sql`"startedAt" = coalesce(${startedAt ?? null}, "startedAt"), "finishedAt" = ${tx.clock.now()}`;
  return changeOwnCall(tx, claim, callId, sql`"result" = ${JSON.stringify(result)}, ${times}`);
}

/** Records, in one statement, that a call with outside effects is under way, so that it is never made a second time. */
export function markStarted(tx: Tx, claim: Claim, callId: string, startedAt: Date): Promise<void> {
  return changeOwnCall(tx, claim, callId, sql`"startedAt" = ${startedAt}`);
}

/** Answers a waiting parent, and wakes it if that was the last answer that it needed. */
export async function answerParent(tx: Tx, callId: string, result: ToolResult): Promise<void> {
  await fillCall(tx, callId, result);
  const { threadId, runId } = await tx.toolCall.findUniqueOrThrow({ where: { id: callId } });
  const open = await tx.toolCall.count({ where: { threadId, runId, result: null } });
  if (open === 0) await wakeRun(tx, runId);
}

/** The thread must be locked. */
export async function saveTodos(tx: Tx, threadId: string, todos: Todo[]): Promise<void> {
  await tx.thread.updateMany({ where: { id: threadId }, data: { todos: JSON.stringify(todos) } });
}
