import { type CallRow, type MessageRow, Prisma, type RunRow, type ThreadRow, type Tx } from "@/lib/db/client";
import { newId } from "@/lib/domain/ids";
import { storable } from "@/lib/domain/text";
import { callsOf, type Part, textOf, type TokenUsage } from "@/lib/domain/transcript";
import { charging, closingCall, type Settlement } from "@/lib/engine/spending/model-calls";
import { tallyUsage } from "@/lib/engine/spending/tally";
import { type Claim, fence, withFence, whileHeld } from "./fence";
import { laneOf } from "./start";

const { sql } = Prisma;

export interface Reply {
  /** Chosen before the call, so that storing a reply twice fails instead of doubling it. */
  id: string;
  parts: Part[];
  usage: TokenUsage;
  model: string;
  startedAt: Date;
}

/** What the worker keeps of a message, so that it needn't read it back. */
export interface StoredMessage extends Pick<
  MessageRow,
  "position" | "runId" | "source" | "parts" | "inputTokens" | "outputTokens"
> {
  calls: Pick<CallRow, "id" | "index" | "tool" | "input">[];
}

/** Closes a call that gave nothing worth storing. `change` is of the run, beside the charge. */
async function chargeFor(
  tx: Tx,
  claim: Claim,
  thread: ThreadRow,
  settlement: Settlement,
  change = Prisma.empty,
): Promise<RunRow> {
  const now = tx.clock.now();
  const run = await whileHeld<RunRow>(
    tx,
    claim,
    sql`${withFence(claim, sql`${charging(settlement.usage)} ${change}`)}, closed AS (${closingCall(settlement, now)})
      SELECT * FROM held`,
  );
  tallyUsage(tx, thread, now, settlement.usage, !run.human);
  return run;
}

/** For an empty reply. */
export function charge(tx: Tx, claim: Claim, thread: ThreadRow, usage: TokenUsage): Promise<RunRow> {
  return chargeFor(tx, claim, thread, { status: "empty", purpose: "step", usage });
}

/** For a reply that outgrew the output limit `cutAt`, and will be asked for again. */
export function chargeOutgrown(
  tx: Tx,
  claim: Claim,
  thread: ThreadRow,
  settlement: Omit<Settlement, "status">,
  cutAt: number,
): Promise<RunRow> {
  return chargeFor(tx, claim, thread, { ...settlement, status: "too_short" }, sql`, "cutAt" = ${cutAt}`);
}

/** Has the next step compact first. `tokens` is the size of the prompt that was too long. */
export function noteOverflow(tx: Tx, claim: Claim, tokens: number): Promise<RunRow> {
  return fence(tx, claim, sql`"overflow" = ${tokens}, "retries" = "retries" + 1`);
}

interface Entry {
  source: "assistant" | "summary";
  covers: bigint | null;
  calls: StoredMessage["calls"];
  /** Of the run, beside the charge. */
  change: Prisma.Sql;
}

async function append(
  tx: Tx,
  claim: Claim,
  thread: ThreadRow,
  reply: Reply,
  { source, covers, calls, change }: Entry,
): Promise<{ run: RunRow; message: StoredMessage }> {
  const { inputTokens, outputTokens, cachedTokens, costUsd } = reply.usage;
  const parts = JSON.stringify(reply.parts);
  // Progress clears the counts that bound a run's tries.
  const progress = sql`"crashes" = 0, "retries" = 0, "cutAt" = NULL, "lane" = ${laneOf(thread)}`;
  const purpose = source === "summary" ? "summary" : "step";
  const closed = closingCall({ status: "answered", purpose, usage: reply.usage }, tx.clock.now());
  const { position, ...run } = await whileHeld<RunRow & { position: bigint }>(
    tx,
    claim,
    sql`${withFence(claim, sql`${charging(reply.usage)}, ${progress}, ${change}`)}, closed AS (${closed}), message AS (
      INSERT INTO "Message" ("id", "threadId", "runId", "source", "covers", "parts", "text", "model",
        "inputTokens", "outputTokens", "cachedTokens", "costUsd", "startedAt", "createdAt")
      SELECT ${reply.id}, "threadId", "id", ${source}, ${covers}, ${parts}, ${storable(textOf(reply.parts))}, ${reply.model},
        ${inputTokens}, ${outputTokens}, ${cachedTokens}, ${costUsd}, ${reply.startedAt}, ${tx.clock.now()}
      FROM held RETURNING "id", "threadId", "runId", "position"
    ), calls AS (
      INSERT INTO "ToolCall" ("id", "threadId", "runId", "messageId", "index", "tool", "input")
      SELECT c."id", m."threadId", m."runId", m."id", c."index", c."tool", c."input"
      FROM message m, json_to_recordset(${JSON.stringify(calls)}::json) AS c ("id" text, "index" int, "tool" text, "input" text)
    ) SELECT held.*, message."position" FROM held, message`,
  );
  tallyUsage(tx, thread, tx.clock.now(), reply.usage, !run.human);
  return { run, message: { position, runId: run.id, source, parts, inputTokens, outputTokens, calls } };
}

/** Stores the calls before any of them runs. */
export function storeReply(
  tx: Tx,
  claim: Claim,
  thread: ThreadRow,
  reply: Reply,
): Promise<{ run: RunRow; message: StoredMessage }> {
  const calls = callsOf(reply.parts).map((call, index) => ({
    id: newId(),
    index,
    tool: storable(call.tool),
    input: JSON.stringify(call.input ?? {}),
  }));
  return append(tx, claim, thread, reply, {
    source: "assistant",
    covers: null,
    calls,
    change: sql`"steps" = "steps" + 1`,
  });
}

/** From now on the summary stands in for the messages up to `covers`. They stay stored, for the user. */
export async function storeSummary(
  tx: Tx,
  claim: Claim,
  thread: ThreadRow,
  summary: Reply,
  covers: bigint,
): Promise<RunRow> {
  const entry: Entry = { source: "summary", covers, calls: [], change: sql`"overflow" = NULL` };
  return (await append(tx, claim, thread, summary, entry)).run;
}
