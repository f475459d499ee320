import type { Db } from "@/lib/db/client";
import type { Listener } from "@/lib/db/listen";
import { reportDamagedConfig, setAsideDamagedRules } from "@/lib/engine/damage";
import { type Service, startDueLoop } from "./due-loop";

/**
 * Looks for damaged settings, channels and rules at the start, and whenever one of them has changed. Nothing announces
 * a change to a conversation's zone, so all but the rules are also looked at whenever the loop wakes by itself.
 */
export function startDamageCheck(db: Db, listener: Listener): Service {
  let changes = 0;
  let checked = -1;
  const loop = startDueLoop(db.clock, "damage check", async () => {
    const seen = changes;
    await reportDamagedConfig(db);
    if (checked === seen) return null;
    await setAsideDamagedRules(db);
    checked = seen;
    return null;
  });
  for (const topic of ["settings", "reconnect"] as const) {
    listener.on(topic, () => {
      changes += 1;
      loop.poke();
    });
  }
  return loop;
}
