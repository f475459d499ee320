import type { CallRow, MessageRow, Prisma, RunRow, ThreadRow, Tx } from "@/lib/db/client";
import { newId } from "@/lib/domain/ids";
import { storable } from "@/lib/domain/text";
import { callsOf, type Part, textOf, type TokenUsage } from "@/lib/domain/transcript";
import { type Claim, fence } from "./fence";
import { laneOf } from "./start-run";
import { tally } from "./tally";

// Each of these needs the thread locked.

export interface Reply {
  /** Chosen before the call, so that storing a reply twice fails instead of doubling it. */
  id: string;
  parts: Part[];
  usage: TokenUsage;
  model: string;
  startedAt: Date;
}

export type StoredMessage = MessageRow & { calls: CallRow[] };

/** Swaps the reservation for what the call really used. */
export async function charge(
  tx: Tx,
  claim: Claim,
  thread: ThreadRow,
  usage: TokenUsage,
  change: Prisma.RunUpdateManyMutationInput = {},
): Promise<RunRow> {
  const { inputTokens, outputTokens, cachedTokens, costUsd } = usage;
  const run = await fence(tx, claim, {
    ...change,
    inputTokens: { increment: inputTokens },
    outputTokens: { increment: outputTokens },
    cachedTokens: { increment: cachedTokens },
    costUsd: costUsd === null ? null : { increment: costUsd },
    reservedTokens: 0,
    reservedUsd: 0,
  });
  const unpriced = costUsd === null ? inputTokens + outputTokens : 0;
  tally(
    tx,
    thread,
    new Date(),
    { inputTokens, outputTokens, cachedTokens, costUsd: costUsd ?? 0, unpriced },
    !run.human,
  );
  return run;
}

/** Progress clears the counts that bound a run's tries. */
function progress(thread: ThreadRow): Prisma.RunUpdateManyMutationInput {
  return { crashes: 0, retries: 0, lane: laneOf(thread) };
}

function append(tx: Tx, run: RunRow, reply: Reply, kind: { source: string; covers?: bigint }): Promise<MessageRow> {
  const { parts, usage, ...rest } = reply;
  const content = { parts: JSON.stringify(parts), text: storable(textOf(parts)) };
  return tx.message.create({ data: { ...rest, ...usage, ...kind, ...content, threadId: run.threadId, runId: run.id } });
}

/** Stores the calls before any of them runs. */
export async function storeReply(
  tx: Tx,
  claim: Claim,
  thread: ThreadRow,
  reply: Reply,
): Promise<{ run: RunRow; message: StoredMessage }> {
  const run = await charge(tx, claim, thread, reply.usage, { ...progress(thread), steps: { increment: 1 } });
  const message = await append(tx, run, reply, { source: "assistant" });
  const calls = callsOf(reply.parts).map((call, index) => ({
    id: newId(),
    threadId: thread.id,
    runId: run.id,
    messageId: message.id,
    index,
    tool: storable(call.tool),
    input: JSON.stringify(call.input ?? {}),
    result: null,
    childId: null,
    startedAt: null,
    finishedAt: null,
  }));
  if (calls.length > 0) await tx.toolCall.createMany({ data: calls });
  return { run, message: { ...message, calls } };
}

/** From now on the summary stands in for the messages up to `covers`. They stay stored, for the user. */
export async function storeSummary(
  tx: Tx,
  claim: Claim,
  thread: ThreadRow,
  summary: Reply,
  covers: bigint,
): Promise<RunRow> {
  const run = await charge(tx, claim, thread, summary.usage, { ...progress(thread), overflow: null });
  await append(tx, run, summary, { source: "summary", covers });
  return run;
}
