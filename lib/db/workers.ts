import { Prisma, type Tx } from "./client";
import type { Worker as WorkerRow } from "./generated/client";

export const HEARTBEAT_MS = 1000;
/** Short enough that a dead worker's runs resume within ten seconds. */
export const DEAD_AFTER_MS = 6000;

/** Judged by the database's clock, so that machines needn't agree on the time. Oldest first. */
export function liveWorkers(tx: Tx): Promise<WorkerRow[]> {
  return tx.$queryRaw`
    SELECT * FROM "Worker" WHERE "seenAt" > now() - ${DEAD_AFTER_MS} * interval '1 ms' ORDER BY "startedAt", "id"`;
}

export async function recordHeartbeat(tx: Tx, worker: Omit<WorkerRow, "startedAt" | "seenAt">): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Worker" ("id", "host", "pid", "url", "sandbox", "slots", "diskFull")
    VALUES (${worker.id}, ${worker.host}, ${worker.pid}, ${worker.url}, ${worker.sandbox}, ${worker.slots}, ${worker.diskFull})
    ON CONFLICT ("id") DO UPDATE SET "seenAt" = now(), "diskFull" = excluded."diskFull"`;
}

/**
 * Removes nobody just after Postgres has started: the silence was its own. A beat that a wrong clock left in the future
 * counts as made now, or its worker would never be found dead.
 */
export async function removeDeadWorkers(tx: Tx): Promise<void> {
  const silence = Prisma.sql`${DEAD_AFTER_MS} * interval '1 ms'`;
  await tx.$executeRaw`
    WITH ahead AS (UPDATE "Worker" SET "seenAt" = now() WHERE "seenAt" > now() + ${silence})
    DELETE FROM "Worker"
    WHERE "seenAt" < now() - ${silence} AND pg_postmaster_start_time() NOT BETWEEN now() - ${silence} AND now()`;
}
