import { type Db, transaction } from "@/lib/db/client";
import type { Listener } from "@/lib/db/listen";
import { LIMITS } from "@/lib/domain/limits";
import { deleteOldHistory, deleteOldRequests } from "@/lib/engine/retention";
import { settleDeletions } from "@/lib/engine/schedules/deletion";
import { loadSettings } from "@/lib/queries/settings";
import { type DueLoop, startDueLoop } from "./due-loop";

const DAY_MS = 86_400_000;
const INTERVAL_MS = 3_600_000;
/** The pause between batches, so that clearing a long history doesn't crowd out live work. */
const PAUSE_MS = 100;

function daysAgo(db: Db, days: number): Date {
  return new Date(db.clock.now().getTime() - days * DAY_MS);
}

/** Deletes one batch, and says whether it found anything. */
async function deleteBatch(db: Db): Promise<boolean> {
  const requests = await deleteOldRequests(db, daysAgo(db, LIMITS.idempotencyDays));
  await settleDeletions(db, db.clock.now());
  const { retentionDays } = await loadSettings(db);
  const history =
    retentionDays === null ? 0 : await transaction(db, (tx) => deleteOldHistory(tx, daysAgo(db, retentionDays)));
  return requests + history > 0;
}

export function startRetention(db: Db, listener: Listener): DueLoop {
  let dueAt = 0;
  let settingsChanged = false;
  const loop = startDueLoop(db.clock, "retention", async () => {
    if (settingsChanged || db.clock.now().getTime() >= dueAt) {
      settingsChanged = false;
      dueAt = db.clock.now().getTime() + ((await deleteBatch(db)) ? PAUSE_MS : INTERVAL_MS);
    }
    return new Date(dueAt);
  });
  listener.on("settings", () => {
    settingsChanged = true;
    loop.poke();
  });
  return loop;
}
