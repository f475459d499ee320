import { type Db, transaction } from "@/lib/db/client";
import type { Listener } from "@/lib/db/listen";
import { freeHeldWork } from "@/lib/engine/spending/holds";
import { loadSettings } from "@/lib/queries/settings";
import { type Service, startDueLoop } from "./due-loop";

/**
 * Saving the settings frees held work itself. This covers a new day, a cap raised in the environment, and a hold that
 * committed just after the save.
 */
export function startHeldWork(db: Db, listener: Listener): Service {
  const loop = startDueLoop(db.clock, "held work", async () => {
    await transaction(db, async (tx) => freeHeldWork(tx, await loadSettings(tx)));
    return null;
  });
  listener.on("held", loop.poke);
  listener.on("reconnect", loop.poke);
  return loop;
}
