import { setTimeout as sleep } from "node:timers/promises";
import { databaseDiskIsFull, type Tx } from "@/lib/db/client";
import { isOutage } from "@/lib/db/errors";
import { liveWorkers } from "@/lib/db/workers";
import { LIMITS } from "@/lib/domain/limits";
import type { Health, HealthCause } from "@/lib/domain/wire/health";
import type { Words } from "@/lib/i18n/locales";
import { translationFields } from "@/lib/i18n/translated";
import { words } from "@/lib/i18n/words";

/** A database that hangs must read as down before the prober's own patience ends. */
const PATIENCE_MS = 3000;
/** A slot is free for a moment between two runs, and a worker that has just started needs one to catch up. */
const SECOND_LOOK_MS = 250;

/**
 * Work that a cap, an outage or an approval holds is not due, so it doesn't count. Nor does a run whose lane is full, or
 * whose source has lately had a turn.
 */
async function findStall(tx: Tx, workers: { id: string; slots: number }[]): Promise<HealthCause | null> {
  const since = new Date(tx.clock.now().getTime() - LIMITS.stalledSeconds * 1000);
  const back = workers.reduce((sum, { slots }) => sum + slots, 0);
  const slots = [LIMITS.chatSlots * workers.length, back, workers.length];
  const [stalled] = await tx.$queryRaw<[{ schedules: boolean; runs: boolean }]>`
    SELECT coalesce((SELECT min("nextCheckAt") FROM "Schedule") < ${since}, false) AS "schedules", EXISTS (
      SELECT FROM unnest('{front,back,suspect}'::text[], ${slots}::int[]) AS room (lane, slots), LATERAL (
        SELECT "source" FROM "Run" WHERE "lane" = room.lane AND "dueAt" < ${since} ORDER BY "dueAt" LIMIT 1
      ) oldest
      WHERE room.slots > (SELECT count(*) FROM "Run" WHERE "lane" = room.lane AND "workerId" = ANY (${workers.map(({ id }) => id)}))
        AND NOT EXISTS (SELECT FROM "Run" WHERE "lane" = room.lane AND "source" = oldest."source" AND "claimedAt" >= ${since})
    ) AS "runs"`;
  if (stalled.schedules) return "schedules_stalled";
  return stalled.runs ? "runs_stalled" : null;
}

function describe(cause: HealthCause): Words {
  return cause === "schedules_stalled" || cause === "runs_stalled"
    ? words(`health.cause.${cause}`, { seconds: LIMITS.stalledSeconds })
    : words(`health.cause.${cause}`);
}

function report(cause: HealthCause | null, workers: number): Health {
  const health = { ok: cause === null, database: cause !== "database", workers };
  if (!cause) return health;
  const message = describe(cause);
  return { ...health, cause, message: message.en, ...translationFields("message", (locale) => message[locale]) };
}

async function examine(tx: Tx): Promise<Health> {
  try {
    const workers = await liveWorkers(tx);
    if (databaseDiskIsFull(tx.clock) || workers.some(({ diskFull }) => diskFull))
      return report("disk_full", workers.length);
    if (workers.length === 0) return report("no_worker", 0);
    if (!(await findStall(tx, workers))) return report(null, workers.length);
    await sleep(SECOND_LOOK_MS);
    return report(await findStall(tx, workers), workers.length);
  } catch (error) {
    if (isOutage(error)) return report("database", 0);
    throw error;
  }
}

/** Whether Belfry is doing its work, and if not, why. */
export function getHealth(tx: Tx): Promise<Health> {
  return Promise.race([examine(tx), sleep(PATIENCE_MS, report("database", 0), { ref: false })]);
}
