import { type RunRow, transaction } from "@/lib/db/client";
import { LIMITS } from "@/lib/domain/limits";
import { claimRuns, claimsOf, nextDueRun, type Room } from "@/lib/engine/runs/claim";
import { type ReleaseCause, releaseRun } from "@/lib/engine/runs/release";
import type { Lane } from "@/lib/engine/runs/start";
import { config } from "@/lib/host/config";
import { execute, type Execution } from "@/worker/agent/execute";
import type { Runtime } from "@/worker/runtime";
import { type Service, startDueLoop } from "./due-loop";

/** A due run whose thread was in a transition is tried again this soon. */
const LOCKED_RETRY_MS = 10;

/** Claims due runs while it has slots for them, and keeps what it works on in line with what the database says it holds. */
export function startRunner(runtime: Runtime): Service {
  const { db, listener, workerId } = runtime;
  const slots: Room = [
    ["front", LIMITS.chatSlots],
    ["back", config().concurrency],
    ["suspect", 1],
  ];
  const executions = new Set<Execution>();
  let inDoubt = false;

  function room(): Room {
    const lanes = [...executions].map(({ job }) => job.run.lane);
    const free = slots.map(([lane, all]): [Lane, number] => [lane, all - lanes.filter((held) => held === lane).length]);
    return free.filter(([, left]) => left > 0);
  }

  function holds(claim: Pick<RunRow, "id" | "epoch">, { job }: Execution): boolean {
    return job.claim.runId === claim.id && job.claim.epoch === claim.epoch;
  }

  /** Runs between claims, never beside one: a run that was claimed but isn't yet executing would look abandoned. */
  async function reconcile(cause: ReleaseCause): Promise<void> {
    const held = await claimsOf(db, workerId);
    for (const execution of executions) if (!held.some((claim) => holds(claim, execution))) execution.abort();
    const abandoned = held.filter((claim) => ![...executions].some((execution) => holds(claim, execution)));
    await Promise.all(abandoned.map((claim) => transaction(db, (tx) => releaseRun(tx, claim, cause))));
  }

  async function begin(runs: RunRow[]): Promise<void> {
    const threads = await db.thread.findMany({ where: { id: { in: runs.map((run) => run.threadId) } } });
    for (const run of runs) {
      const thread = threads.find(({ id }) => id === run.threadId);
      if (!thread) continue;
      const execution = execute(runtime, thread, run);
      executions.add(execution);
      void execution.done.then((settled) => {
        const wasFull = !room().some(([lane]) => lane === execution.job.run.lane);
        executions.delete(execution);
        if (!settled) doubt();
        else if (wasFull) loop.poke();
      });
    }
  }

  async function tick(): Promise<Date | null> {
    try {
      if (inDoubt) {
        inDoubt = false;
        await reconcile("outage");
      }
      const claimed = await claimRuns(db, workerId, room(), db.clock.now());
      if (claimed.length > 0) await begin(claimed);
    } catch (error) {
      // A claim may have committed without our hearing of it.
      inDoubt = true;
      throw error;
    }
    const open = room().map(([lane]) => lane);
    const next = (await nextDueRun(db, open))?.getTime() ?? Infinity;
    const now = db.clock.now().getTime();
    // Lane changes send no NOTIFY, so poll while the lane for runs that have crashed is taken.
    const wakeAt = Math.min(next, open.includes("suspect") ? Infinity : now + 250);
    return wakeAt === Infinity ? null : new Date(wakeAt > now ? wakeAt : now + LOCKED_RETRY_MS);
  }

  function doubt(): void {
    inDoubt = true;
    loop.poke();
  }

  const loop = startDueLoop(db.clock, "runner", tick);
  listener.on("run", loop.poke);
  listener.on("reconnect", doubt);
  listener.on("run_lost", (id) => {
    if ([...executions].some(({ job }) => job.claim.runId === id)) doubt();
  });

  return {
    /** Hands every run over at once. */
    async stop() {
      await loop.stop();
      for (const execution of executions) execution.abort();
      await Promise.all([...executions].map((execution) => execution.done));
      await reconcile("stop");
    },
  };
}
