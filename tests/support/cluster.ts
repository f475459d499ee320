import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withConnection } from "@/cli/connect";
import { migrate } from "@/cli/migrate";
import { type PrivatePostgres, startPrivatePostgres } from "@/cli/postgres";
import { newId } from "@/lib/domain/ids";

const TEMPLATE = "migrated";

export function query<Row extends object>(url: string, text: string, values: unknown[] = []): Promise<Row[]> {
  return withConnection(url, async (client) => (await client.query<Row>(text, values)).rows);
}

function urlOf(clusterUrl: string, database: string): string {
  return Object.assign(new URL(clusterUrl), { pathname: `/${database}` }).href;
}

/** A private Postgres for one run of the tests, with a migrated database to copy. */
export async function startCluster(parent = tmpdir()): Promise<PrivatePostgres> {
  const home = await mkdtemp(join(parent, "belfry-cluster-"));
  const postgres = await startPrivatePostgres(home);
  // Nothing here outlives the run, and each DROP DATABASE would wait for the disk.
  await query(postgres.url, "ALTER SYSTEM SET fsync = off");
  await query(postgres.url, "SELECT pg_reload_conf()");
  await query(postgres.url, `CREATE DATABASE ${TEMPLATE}`);
  await migrate(urlOf(postgres.url, TEMPLATE));
  return {
    ...postgres,
    async stop() {
      await postgres.stop();
      await rm(home, { recursive: true, force: true });
    },
  };
}

export async function createDatabase(
  clusterUrl: string,
  { migrated = true } = {},
): Promise<{ url: string; drop(): Promise<unknown> }> {
  const name = newId();
  await query(clusterUrl, `CREATE DATABASE ${name} TEMPLATE ${migrated ? TEMPLATE : "template0"}`);
  return { url: urlOf(clusterUrl, name), drop: () => query(clusterUrl, `DROP DATABASE ${name} WITH (FORCE)`) };
}
