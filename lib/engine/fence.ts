import type { Prisma, RunRow, Tx } from "@/lib/db/client";
import { lockThread, type Place } from "./lock";

/** A worker's right to write to a run. It lapses when the run's epoch rises. */
export interface Claim {
  runId: string;
  epoch: number;
  thread: Place;
}

export class LostRun extends Error {
  constructor(runId: string) {
    super(`Run ${runId} is no longer this worker's`);
  }
}

/** Checks the claim and applies `change` in one statement. The thread must be locked already. */
export async function fence(tx: Tx, claim: Claim, change?: Prisma.RunUpdateManyMutationInput): Promise<RunRow> {
  const where = { id: claim.runId, epoch: claim.epoch, status: "running" };
  const [run] = change ? await tx.run.updateManyAndReturn({ where, data: change }) : await tx.run.findMany({ where });
  if (!run) throw new LostRun(claim.runId);
  return run;
}

export async function lockAndFence(tx: Tx, claim: Claim, change?: Prisma.RunUpdateManyMutationInput): Promise<RunRow> {
  await lockThread(tx, claim.thread.id);
  return fence(tx, claim, change);
}

/** What a run gives up with its slot, the budget that it reserved included. */
export function vacate(
  run: RunRow,
  now: Date,
): { workerId: null; reservedTokens: 0; reservedUsd: 0; workedMs: number } {
  const worked = run.status === "running" && run.claimedAt ? now.getTime() - run.claimedAt.getTime() : 0;
  // The column holds 24 days.
  const workedMs = Math.min(run.workedMs + Math.max(worked, 0), 2 ** 31 - 1);
  return { workerId: null, reservedTokens: 0, reservedUsd: 0, workedMs };
}
