import pg from "pg";

/** The driver and the adapter read and write times as ISO text without an offset. */
const TIMES = { timezone: "UTC", DateStyle: "ISO" };

/** For the web and the worker. */
export const APP_SESSION = {
  ...TIMES,
  // A frozen worker's locks must not block its own takeover, nor may its queued sessions inherit them in turn.
  idle_in_transaction_session_timeout: "4s",
  lock_timeout: "3s",
  // Compiling a plan, or starting helper processes for it, costs more than any of our queries takes.
  jit: "off",
  max_parallel_workers_per_gather: "0",
};

/** For migrations, backups and restores, which a server's limits for everyday queries would cut short. */
export const MAINTENANCE_SESSION = {
  ...TIMES,
  statement_timeout: "0",
  idle_in_transaction_session_timeout: "0",
  idle_session_timeout: "0",
  lock_timeout: "0",
  extra_float_digits: "3",
};

/**
 * By SET, on top of whatever the URL asked for. As startup options they would be replaced by a URL's own `?options=`,
 * and a session pooler would refuse or drop them.
 */
export async function configureSession(client: pg.ClientBase, settings: Record<string, string>): Promise<void> {
  const statements = Object.entries(settings).map(([name, value]) => `SET ${name} = ${pg.escapeLiteral(value)}`);
  await client.query(statements.join("; "));
}
