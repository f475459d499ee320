import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { databaseDiskIsFull, type Db, transaction } from "@/lib/db/client";
import { INBOX_ID } from "@/lib/domain/ids";
import { LIMITS } from "@/lib/domain/limits";
import { noticeBody } from "@/lib/engine/cards/post";
import { postOnce, releaseKeys } from "@/lib/engine/cards/post-once";
import { config } from "@/lib/host/config";
import { freeMb } from "@/lib/host/disk";
import { words } from "@/lib/i18n/words";
import { type Service, startDueLoop } from "./due-loop";

const INTERVAL_MS = 10_000;
/** Space that hovers about the limit must not give a card each time that it dips. */
const RECOVERED_MB = LIMITS.diskLowMb * 1.5;

export interface DiskCheck extends Service {
  isFull(): boolean;
}

/** Watches the disk of the data folder, and warns by card while there is still room to store one. */
export function startDiskCheck(db: Db): DiskCheck {
  const [host, folder] = [hostname(), config().home];
  const dedupeKey = `disk ${host} ${folder}`;
  let mb = Infinity;

  const loop = startDueLoop(db.clock, "disk check", async () => {
    // A worker with a database and a workspace elsewhere may have no data folder.
    mb = existsSync(folder) ? await freeMb(folder) : Infinity;
    if (mb >= RECOVERED_MB) await releaseKeys(db, [dedupeKey]);
    if (mb < LIMITS.diskLowMb) {
      const notice = { dedupeKey, ...noticeBody(words("health.diskLow", { mb, host, folder })) };
      await transaction(db, (tx) => postOnce(tx, INBOX_ID, notice));
    }
    return new Date(db.clock.now().getTime() + INTERVAL_MS);
  });
  return { stop: loop.stop, isFull: () => mb < LIMITS.diskFullMb || databaseDiskIsFull(db.clock) };
}
