import type pg from "pg";
import { messageOf } from "@/lib/domain/errors";
import { placeOf, withPlainConnection } from "./connect";
import { problem } from "./terminal";

/** A pooler that picks a server connection at random, or is busy with others, can pass one round by luck. */
const ROUNDS = 8;
const ANSWER_MS = 10_000;

async function backendOf(client: pg.Client): Promise<number | undefined> {
  try {
    return (await client.query<{ pid: number }>("SELECT pg_backend_pid() AS pid")).rows[0]?.pid;
  } catch (error) {
    // A session pooler with no server connection to spare accepts a client, and then keeps it waiting.
    throw problem("unavailable", "database.noAnswer", { place: placeOf(client), cause: messageOf(error) });
  }
}

/** Whether each client keeps one server process to itself, as on Postgres itself or behind a session pooler. */
async function keepSessions(first: pg.Client, second: pg.Client): Promise<boolean> {
  const own = await backendOf(first);
  for (let round = 0; round < ROUNDS; round++) {
    if ((await backendOf(first)) !== own || (await backendOf(second)) === own) return false;
  }
  return true;
}

/**
 * Belfry needs LISTEN and session settings. A transaction pooler accepts both and then loses them without an error, so
 * it is known by how it behaves. The probe sets nothing, since that would stay behind for the pooler's other clients.
 */
export function refuseTransactionPooler(url: string): Promise<void> {
  const config = { connectionString: url, query_timeout: ANSWER_MS };
  return withPlainConnection(config, async (first) => {
    if (await withPlainConnection(config, (second) => keepSessions(first, second))) return;
    throw problem("invalid", "database.transactionPooler", { place: placeOf(first) });
  });
}
