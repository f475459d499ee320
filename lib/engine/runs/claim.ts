import type { Lane, RunRow, Tx } from "@/lib/db/client";

/** Free slots by lane. */
export type Room = [Lane, number][];

/** One statement takes as many due runs as there is room for, passing over threads that are in a transition. */
export function claimRuns(tx: Tx, workerId: string, room: Room, now: Date): Promise<RunRow[]> {
  const mark = JSON.stringify({ at: now, kind: "working" });
  return tx.$queryRaw`
    WITH picked AS (
      SELECT due.* FROM unnest(${room.map(([lane]) => lane)}::text[], ${room.map(([, slots]) => slots)}::int[]) AS room (lane, slots),
      LATERAL (
        SELECT r."id", r."threadId" FROM "Run" r JOIN "Thread" t ON t."id" = r."threadId"
        WHERE r."lane" = room.lane AND r."dueAt" <= ${now}
        ORDER BY r."dueAt" LIMIT room.slots FOR NO KEY UPDATE OF t, r SKIP LOCKED
      ) due
    ), locked AS (
      UPDATE "Thread" SET "rev" = "rev" + 1 WHERE "id" = ANY (ARRAY(SELECT "threadId" FROM picked))
    )
    UPDATE "Run" SET
      "status" = 'running', "reason" = NULL, "dueAt" = NULL, "epoch" = "epoch" + 1, "workerId" = ${workerId},
      "claimedAt" = ${now}, "startedAt" = coalesce("startedAt", ${now}), "marks" = array_append("marks", ${mark}::jsonb)
    WHERE "id" = ANY (ARRAY(SELECT "id" FROM picked))
    RETURNING *`;
}

export async function nextDueRun(tx: Tx, lanes: Lane[]): Promise<Date | null> {
  const [row] = await tx.$queryRaw<{ at: Date | null }[]>`
    SELECT min((SELECT min("dueAt") FROM "Run" WHERE "lane" = wanted)) AS at FROM unnest(${lanes}::text[]) AS wanted`;
  return row?.at ?? null;
}

export function claimsOf(tx: Tx, workerId: string): Promise<Pick<RunRow, "id" | "epoch">[]> {
  return tx.run.findMany({ where: { workerId }, select: { id: true, epoch: true } });
}

/** Runs held by a worker whose heartbeat row is gone. */
export function orphanedRuns(tx: Tx): Promise<Pick<RunRow, "id" | "epoch">[]> {
  return tx.$queryRaw`
    SELECT "id", "epoch" FROM "Run" r
    WHERE "workerId" IS NOT NULL AND NOT EXISTS (SELECT FROM "Worker" w WHERE w."id" = r."workerId")`;
}
