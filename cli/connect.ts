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
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw problem(
      `Can't connect to Postgres at ${place}: ${cause}. Check DATABASE_URL, and that the server is running.`,
      `无法连接到 ${place} 的 Postgres：${cause}。请检查 DATABASE_URL，并确认数据库正在运行。`,
    );
  }
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}
