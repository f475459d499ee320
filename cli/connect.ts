import pg from "pg";
import { messageOf } from "@/lib/domain/errors";
import { problem } from "./terminal";

/** Runs `work` on one connection. One that can't be made is explained, without the password. */
export async function withConnection<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  // A dropped connection also rejects the query in flight or the next, which is where it is reported.
  client.on("error", () => undefined);
  try {
    await client.connect();
  } catch (error) {
    const place = `${client.host}:${client.port}/${client.database}`;
    const cause = messageOf(error) || String((error as NodeJS.ErrnoException).code);
    throw problem("unavailable", "database.cannotConnect", { place, cause });
  }
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}
