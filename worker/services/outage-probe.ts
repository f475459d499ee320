import type { Db } from "@/lib/db/client";
import type { Listener } from "@/lib/db/listen";
import { probeOutages } from "@/lib/engine/outages/recover";
import { type Service, startDueLoop } from "./due-loop";

/** While a provider is down, lets one waiting run at a time try it again. */
export function startOutageProbe(db: Db, listener: Listener): Service {
  const loop = startDueLoop(db.clock, "outage probe", () => probeOutages(db));
  listener.on("settings", loop.poke);
  listener.on("reconnect", loop.poke);
  return loop;
}
