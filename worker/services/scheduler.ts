import { db, transaction } from "@/lib/db/client";
import { fireDue, nextDueSchedule } from "@/lib/engine/fire-due";
import type { Runtime } from "@/worker/runtime";
import { attendWatch } from "@/worker/watch/attend";
import { type Service, startDueLoop } from "./due-loop";

/** After a pass that found its due schedules locked by others. */
const LOCKED_RETRY_MS = 10;

/** Sleeps on a timer until the earliest due time; any change to a schedule sets the timer again. */
export function startScheduler(runtime: Runtime): Service {
  const stopping = new AbortController();
  const looks = new Set<Promise<void>>();
  let dueAt: Date | null = null;

  async function fire(): Promise<void> {
    const { settings } = await runtime.current();
    for (const watch of await transaction((tx) => fireDue(tx, settings, new Date()))) {
      const look = attendWatch(watch, settings, stopping.signal).finally(() => looks.delete(look));
      looks.add(look);
    }
  }

  const loop = startDueLoop("scheduler", async () => {
    const fired = dueAt !== null && dueAt.getTime() <= Date.now();
    if (fired) await fire();
    dueAt = await nextDueSchedule(db());
    return fired && dueAt && dueAt.getTime() <= Date.now() ? new Date(Date.now() + LOCKED_RETRY_MS) : dueAt;
  });
  runtime.listener.on("schedule", loop.poke);
  runtime.listener.on("reconnect", loop.poke);

  return {
    async stop() {
      await loop.stop();
      stopping.abort();
      await Promise.all(looks);
    },
  };
}
