import {
  type CallPurpose,
  type CallStatus,
  type ModelCallRow,
  Prisma,
  type RunRow,
  type ThreadRow,
  type Tx,
} from "@/lib/db/client";
import type { PlannedCall } from "@/lib/domain/budget";
import { LIMITS } from "@/lib/domain/limits";
import type { TokenUsage } from "@/lib/domain/transcript";
import { lockThread } from "@/lib/engine/lock";
import { tallyTest, tallyUsage } from "./tally";

const { sql } = Prisma;

export interface NewCall extends Omit<PlannedCall, "cutAt"> {
  id: string;
  model: string;
  capped: boolean;
  outputLimit: number;
}

export interface Settlement {
  status: Exclude<CallStatus, "open">;
  purpose: CallPurpose;
  usage: TokenUsage;
}

/** For a statement that began with `withFence`: opens a call of the run that is `held`. */
export function openingCall(call: NewCall, now: Date): Prisma.Sql {
  return sql`
    INSERT INTO "ModelCall" ("id", "runId", "model", "capped", "inputTokens", "costUsd", "outputLimit", "usdPerOutputToken", "startedAt")
    SELECT ${call.id}, "id", ${call.model}, ${call.capped}, ${call.inputTokens}, ${call.inputUsd}, ${call.outputLimit},
      ${call.usdPerOutputToken}, ${now}
    FROM held`;
}

function closing({ status, purpose, usage }: Settlement, now: Date): Prisma.Sql {
  return sql`"status" = ${status}, "purpose" = ${purpose}, "inputTokens" = ${usage.inputTokens},
    "outputTokens" = ${usage.outputTokens}, "cachedTokens" = ${usage.cachedTokens}, "costUsd" = ${usage.costUsd},
    "estimated" = ${usage.estimated ?? false}, "endedAt" = ${now}`;
}

/** For a statement that began with `withFence` and `charging`: closes the open call of the run that is `held`. */
export function closingCall(settlement: Settlement, now: Date): Prisma.Sql {
  return sql`UPDATE "ModelCall" SET ${closing(settlement, now)} WHERE "runId" = (SELECT "id" FROM held) AND "status" = 'open'`;
}

/** Adds usage to a run. */
export function charging({ inputTokens, outputTokens, cachedTokens, costUsd }: TokenUsage): Prisma.Sql {
  return sql`"inputTokens" = "inputTokens" + ${inputTokens}, "outputTokens" = "outputTokens" + ${outputTokens},
    "cachedTokens" = "cachedTokens" + ${cachedTokens}, "costUsd" = "costUsd" + ${costUsd}`;
}

export async function setOutputLimit(tx: Tx, id: string, outputLimit: number): Promise<void> {
  await tx.$executeRaw`UPDATE "ModelCall" SET "outputLimit" = ${outputLimit} WHERE "id" = ${id} AND "status" = 'open'`;
}

/** For a call that won't be sent after all. */
export async function withdrawCall(tx: Tx, id: string): Promise<void> {
  await tx.$executeRaw`DELETE FROM "ModelCall" WHERE "id" = ${id} AND "status" = 'open'`;
}

/** Notes how much has streamed, for the estimate if the worker dies. */
export async function checkpointCall(tx: Tx, id: string, outputTokens: number): Promise<void> {
  await tx.$executeRaw`UPDATE "ModelCall" SET "outputTokens" = ${outputTokens} WHERE "id" = ${id} AND "status" = 'open'`;
}

function negated({ inputTokens, outputTokens, cachedTokens, costUsd }: TokenUsage): TokenUsage {
  const counts = { inputTokens: -inputTokens, outputTokens: -outputTokens, cachedTokens: -cachedTokens };
  return { ...counts, costUsd: costUsd && -costUsd };
}

/** Sets a call's usage, and moves its run's totals and the day's by the difference. A closed call keeps its status. */
async function settle(tx: Tx, thread: ThreadRow | null, call: ModelCallRow, settlement: Settlement): Promise<void> {
  const { status, endedAt } = call;
  const at = endedAt ?? tx.clock.now();
  const kept = status === "open" || call.purpose === "test" ? settlement : { ...settlement, status };
  await tx.$executeRaw`UPDATE "ModelCall" SET ${closing(kept, at)} WHERE "id" = ${call.id}`;
  for (const usage of status === "open" ? [settlement.usage] : [settlement.usage, negated(call)]) {
    if (thread) {
      await tx.$executeRaw`UPDATE "Run" SET ${charging(usage)} WHERE "id" = ${call.runId}`;
      tallyUsage(tx, thread, at, usage, call.capped);
    } else {
      tallyTest(tx, at, usage);
    }
  }
}

/**
 * Records what a call used, as the worker that made it saw it. It needs no claim, since the provider bills a cancelled
 * run too, and it replaces any estimate. `threadId` is null for a test.
 */
export async function settleCall(tx: Tx, threadId: string | null, id: string, settlement: Settlement): Promise<void> {
  // Retention may have deleted the thread while its worker was frozen.
  if (!(await tx.modelCall.count({ where: { id } }))) return;
  const thread = threadId === null ? null : await lockThread(tx, threadId);
  await settle(tx, thread, await tx.modelCall.findUniqueOrThrow({ where: { id } }), settlement);
}

/**
 * Closes the open call of a run that is being taken from its worker, with the most that can have streamed since the
 * last checkpoint. The thread is locked. If the worker is alive, it will put the estimate right.
 */
export async function abandonCall(tx: Tx, thread: ThreadRow, run: RunRow, status: Settlement["status"]): Promise<void> {
  if (run.status !== "running") return;
  const [call] = await tx.$queryRaw<ModelCallRow[]>`
    SELECT * FROM "ModelCall" WHERE "runId" = ${run.id} AND "status" = 'open' FOR UPDATE`;
  if (!call) return;
  const outputTokens = Math.min(call.outputTokens + LIMITS.checkpointTokens, call.outputLimit);
  const costUsd = call.costUsd === null ? null : call.costUsd + outputTokens * call.usdPerOutputToken;
  const usage = { inputTokens: call.inputTokens, outputTokens, cachedTokens: 0, costUsd, estimated: true };
  await settle(tx, thread, call, { status, purpose: call.purpose, usage });
}

/** A test has no run whose takeover would close it. So it is charged as lost at once, until `settleCall` knows better. */
export async function openTestCall(tx: Tx, id: string, model: string, most: TokenUsage): Promise<void> {
  const now = tx.clock.now();
  const span = { startedAt: now, endedAt: now };
  await tx.modelCall.createMany({
    data: {
      ...most,
      ...span,
      id,
      model,
      purpose: "test",
      status: "lost",
      capped: false,
      outputLimit: most.outputTokens,
    },
  });
  tallyTest(tx, now, most);
}
