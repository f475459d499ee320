import { db, transaction } from "@/lib/db/client";
import type { Listener } from "@/lib/db/listen";
import { LIMITS } from "@/lib/domain/limits";
import { forgetHistory, forgetRequests } from "@/lib/engine/forget-history";
import { loadSettings } from "@/lib/queries/settings";
import { type DueLoop, startDueLoop } from "./due-loop";

const DAY_MS = 86_400_000;
const EVERY_MS = 3_600_000;
/** Between batches, so that clearing a long history doesn't crowd out live work. */
const PAUSE_MS = 100;

function daysAgo(days: number): Date {
  return new Date(Date.now() - days * DAY_MS);
}

/** Deletes one batch, and says whether it found anything. */
async function sweep(): Promise<boolean> {
  const requests = await forgetRequests(db(), daysAgo(LIMITS.idempotencyDays));
  const { retentionDays } = await loadSettings(db());
  const history = retentionDays === null ? 0 : await transaction((tx) => forgetHistory(tx, daysAgo(retentionDays)));
  return requests + history > 0;
}

export function startRetention(listener: Listener): DueLoop {
  let dueAt = 0;
  let changed = false;
  const loop = startDueLoop("retention", async () => {
    if (changed || Date.now() >= dueAt) {
      changed = false;
      dueAt = Date.now() + ((await sweep()) ? PAUSE_MS : EVERY_MS);
    }
    return new Date(dueAt);
  });
  listener.on("settings", () => {
    changed = true;
    loop.poke();
  });
  return loop;
}
