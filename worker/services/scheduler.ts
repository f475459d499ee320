import { transaction } from "@/lib/db/client";
import { fireDue, nextDueSchedule } from "@/lib/engine/schedules/fire-due";
import type { Runtime } from "@/worker/runtime";
import { checkWatch } from "@/worker/watch/check";
import { type Service, startDueLoop } from "./due-loop";

/** Due schedules that another worker had locked are tried again this soon. */
const LOCKED_RETRY_MS = 10;

/** Sleeps on a timer until the earliest due time; any change to a schedule sets the timer again. */
export function startScheduler(runtime: Runtime): Service {
  const { db } = runtime;
  const stopping = new AbortController();
  const checks = new Set<Promise<void>>();
  let dueAt: Date | null = null;

  async function fire(): Promise<void> {
    const { settings } = await runtime.current();
    for (const watch of await transaction(db, (tx) => fireDue(tx, settings, db.clock.now()))) {
      const check = checkWatch(db, watch, settings, stopping.signal).finally(() => checks.delete(check));
      checks.add(check);
    }
  }

  const loop = startDueLoop(db.clock, "scheduler", async () => {
    const fired = dueAt !== null && dueAt.getTime() <= db.clock.now().getTime();
    if (fired) await fire();
    dueAt = await nextDueSchedule(db);
    return fired && dueAt && dueAt.getTime() <= db.clock.now().getTime()
      ? new Date(db.clock.now().getTime() + LOCKED_RETRY_MS)
      : dueAt;
  });
  runtime.listener.on("schedule", loop.poke);
  runtime.listener.on("reconnect", loop.poke);

  return {
    async stop() {
      await loop.stop();
      stopping.abort();
      await Promise.all(checks);
    },
  };
}
