import type pg from "pg";
import { DEAD_AFTER_MS } from "@/lib/db/workers";

export async function countLiveWorkers(client: pg.Client): Promise<number> {
  const { rowCount } = await client.query(`SELECT FROM "Worker" WHERE "seenAt" > now() - $1 * interval '1 ms'`, [
    DEAD_AFTER_MS,
  ]);
  return rowCount ?? 0;
}
