import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { withConnection } from "./connect";
import { PACKAGE_ROOT } from "./package-root";
import { OLDEST_MAJOR } from "./postgres/find";
import { problem } from "./terminal";

/** The advisory lock that `prisma migrate` takes, so the two never run at once either. */
const MIGRATION_LOCK = 72707369;

const HISTORY_TABLE = `
  CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
    "id"                  VARCHAR(36) PRIMARY KEY NOT NULL,
    "checksum"            VARCHAR(64) NOT NULL,
    "finished_at"         TIMESTAMPTZ,
    "migration_name"      VARCHAR(255) NOT NULL,
    "logs"                TEXT,
    "rolled_back_at"      TIMESTAMPTZ,
    "started_at"          TIMESTAMPTZ NOT NULL DEFAULT now(),
    "applied_steps_count" INTEGER NOT NULL DEFAULT 0
  )`;

const FOLDER = join(PACKAGE_ROOT, "prisma", "migrations");

/** The names of this release's migrations, in order. */
export function knownMigrations(): string[] {
  return readdirSync(FOLDER)
    .filter((name) => existsSync(join(FOLDER, name, "migration.sql")))
    .toSorted();
}

function sqlOf(migration: string): string {
  return readFileSync(join(FOLDER, migration, "migration.sql"), "utf8");
}

/** Tells Belfry's tables from another program's in the same schema. After a migration that we don't know, any may be ours. */
export function ownTableTest(applied: string[]): (table: string) => boolean {
  const known = knownMigrations();
  if (applied.some((name) => !known.includes(name))) return () => true;
  const statements = applied.map(sqlOf).join("\n").toLowerCase();
  const named = new Set(statements.split(/\W+/));
  return (table) => named.has(table.toLowerCase());
}

export async function appliedMigrations(client: pg.Client): Promise<string[]> {
  const table = await client.query<{ found: boolean }>("SELECT to_regclass('_prisma_migrations') IS NOT NULL AS found");
  if (!table.rows[0]?.found) return [];
  const { rows } = await client.query<{ name: string }>(
    `SELECT migration_name AS name FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY 1`,
  );
  return rows.map((row) => row.name);
}

/** Refuses data that a later release has migrated: this one would misread it. */
export function pendingAfter(applied: string[]): string[] {
  const known = knownMigrations();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw problem("unavailable", "database.tooNew", { migration: unknown });
  }
  return known.filter((name) => !applied.includes(name));
}

/** Held until the connection closes, so that no other process's migration or restore runs meanwhile. */
export async function lockMigrations(client: pg.Client): Promise<void> {
  await client.query(`SELECT pg_advisory_lock(${MIGRATION_LOCK})`);
}

/** Takes the lock and opens a transaction, on a server that Belfry can use. */
export async function beginMigrating(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ major: number; encoding: string; schema: string | null }>(
    `SELECT current_setting('server_version_num')::int / 10000 AS major, getdatabaseencoding() AS encoding,
       current_schema() AS schema`,
  );
  const { major = 0, encoding = "", schema } = rows[0] ?? {};
  if (major < OLDEST_MAJOR || encoding !== "UTF8") {
    throw problem("unavailable", "database.unsupported", { oldest: OLDEST_MAJOR, encoding, major });
  }
  // Migrations would follow the search path, but Prisma's queries name `public`.
  if (schema && schema !== "public") throw problem("invalid", "database.otherSchema", { schema });
  await lockMigrations(client);
  await client.query("BEGIN");
}

/** Records each as `prisma migrate deploy` would, so that Prisma's own tools agree with the result. */
export async function applyMigrations(client: pg.Client, names: string[]): Promise<void> {
  for (const name of names) {
    const sql = sqlOf(name);
    await client.query(HISTORY_TABLE);
    await client.query(sql);
    // As its own commit would have: the next migration can't alter a table that has checks pending.
    await client.query("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED");
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), createHash("sha256").update(sql).digest("hex"), name],
    );
  }
}

/**
 * Applies what is pending, all or nothing, and returns its names. Of many processes that start together, one does so,
 * and only that one calls `beforeUpgrade`. A new database has nothing to upgrade.
 */
export function migrate(url: string, beforeUpgrade?: (firstPending: string) => Promise<void>): Promise<string[]> {
  return withConnection(url, async (client) => {
    await beginMigrating(client);
    const applied = await appliedMigrations(client);
    const pending = pendingAfter(applied);
    if (applied.length > 0 && pending[0]) await beforeUpgrade?.(pending[0]);
    await applyMigrations(client, pending);
    await client.query("COMMIT");
    return pending;
  });
}
