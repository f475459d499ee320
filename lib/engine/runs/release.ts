import type { RunRow, Tx } from "@/lib/db/client";
import { type Failure, failures } from "@/lib/domain/failures";
import { LIMITS } from "@/lib/domain/limits";
import { lockLineage, lockThread } from "@/lib/engine/lock";
import { abandonCall } from "@/lib/engine/spending/model-calls";
import { releaseSlot } from "./fence";
import { endRun } from "./finish";

/** After this many crashes a run goes to the suspect lane, so that it stops crashing the same other runs with it. */
const SUSPECT_AFTER = 2;
/** A full disk may allow a claim yet refuse the step, which would otherwise go round at full speed. */
const AFTER_OUTAGE_MS = 1000;

/** Only a `crash` counts against the run: a clean stop or a database outage is not its doing. */
export type ReleaseCause = "crash" | "outage" | "stop";

/**
 * Takes a run from the worker that held it at `epoch`, and puts it back in the queue. At its last crash it fails instead,
 * with `failure` if the cause is known.
 */
export async function releaseRun(
  tx: Tx,
  held: Pick<RunRow, "id" | "epoch">,
  cause: ReleaseCause,
  failure?: Failure,
): Promise<void> {
  const where = { id: held.id, epoch: held.epoch, status: "running" } as const;
  const found = await tx.run.findFirst({ where, include: { thread: true } });
  if (!found) return;
  const lastCrash = cause === "crash" && found.crashes + 1 >= LIMITS.crashesPerRun;
  const lineage = lastCrash ? await lockLineage(tx, found.thread) : null;
  if (!lineage) await lockThread(tx, found.threadId);
  const run = await tx.run.findFirst({ where });
  if (!run) return;

  const crashes = run.crashes + (cause === "crash" ? 1 : 0);
  if (lineage && crashes >= LIMITS.crashesPerRun) return endRun(tx, lineage, run, failure ?? failures.crashed(crashes));
  await abandonCall(tx, found.thread, run, "lost");
  const now = tx.clock.now();
  await tx.run.update({
    where: { id: run.id },
    data: {
      ...releaseSlot(run, now),
      status: "waiting",
      dueAt: new Date(now.getTime() + (cause === "outage" ? AFTER_OUTAGE_MS : 0)),
      epoch: { increment: 1 },
      crashes,
      // Time on a dead worker wasn't work, and a night's downtime must not use up the time limit.
      ...(cause !== "stop" && { workedMs: run.workedMs }),
      lane: crashes >= SUSPECT_AFTER ? "suspect" : run.lane,
      marks: { push: { at: now.toISOString(), kind: cause === "stop" ? "handed_over" : "resumed" } },
    },
  });
}
