import { createWriteStream, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type pg from "pg";
import { to as copyTo } from "pg-copy-streams";
import { create } from "tar";
import type { Environment } from "@/lib/host/config";
import { encrypt } from "@/lib/host/secrets";
import { defaultWorkspace, knownSecret } from "../home";
import { appliedMigrations } from "../migrate";
import { VERSION } from "../package-root";
import { clusterMajor } from "../postgres/cluster";
import { note, problem } from "../terminal";
import { type Manifest, MANIFEST_FILE } from "./manifest";
import { adoptSecret, withDatabase, withScratch } from "./session";
import { columnList, listTables, quote, readSequences, UNHURRIED } from "./tables";
import { copyWorkspace } from "./workspace";

function nothingThere(place: string): Error {
  return problem("not_found", "backup.nothingThere", { place });
}

/** Every table as of one instant, without holding up the app. */
async function dump(client: pg.Client, folder: string): Promise<Pick<Manifest, "migrations" | "tables" | "sequences">> {
  await client.query(UNHURRIED);
  await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
  const migrations = await appliedMigrations(client);
  if (migrations.length === 0) throw nothingThere(`${client.host}:${client.port}/${client.database}`);
  mkdirSync(folder);
  const tables: Manifest["tables"] = [];
  // Heartbeats would describe workers that don't exist where this is restored.
  for (const table of (await listTables(client)).filter(({ name }) => name !== "Worker")) {
    const rows = client.query(copyTo(`COPY ${quote(table.name)} (${columnList(table)}) TO STDOUT`));
    await pipeline(rows, createWriteStream(join(folder, `${encodeURIComponent(table.name)}.copy`)));
    // The count arrives after the last byte, with the end of the command.
    await client.query("SELECT");
    tables.push({ ...table, rows: rows.rowCount });
  }
  return { migrations, tables, sequences: await readSequences(client) };
}

/** Under another name until it is whole, so that a failure never costs the previous backup. */
async function archive(folder: string, file: string): Promise<void> {
  const draft = `${file}.partial`;
  try {
    const entries = create({ cwd: folder, gzip: true, portable: true }, [MANIFEST_FILE, "tables", "workspace"]);
    await pipeline(entries, createWriteStream(draft, { mode: 0o600, flush: true }));
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

function destination(target: string): string {
  const stats = statSync(target, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return join(target, `belfry-${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}.tar.gz`);
  if (target === "-" || (stats && !stats.isFile())) {
    throw problem("invalid", "backup.notAFile");
  }
  mkdirSync(dirname(target), { recursive: true });
  return target;
}

export async function backup(environment: Environment, target: string): Promise<void> {
  const { home, databaseUrl } = environment;
  if (databaseUrl === null && clusterMajor(home) === null) throw nothingThere(home);
  const file = destination(target);
  const secret = knownSecret(environment);
  if (secret) adoptSecret(secret);

  const { tables } = await withScratch(home, async (folder) => {
    const manifest: Manifest = {
      format: 1,
      version: VERSION,
      created_at: new Date().toISOString(),
      ...(await withDatabase(environment, { alone: false }, (client) => dump(client, join(folder, "tables")))),
      links: await copyWorkspace(defaultWorkspace(home), join(folder, "workspace")),
      secret_check: secret && encrypt("belfry"),
    };
    writeFileSync(join(folder, MANIFEST_FILE), JSON.stringify(manifest, null, 2));
    await archive(folder, file);
    return manifest;
  });

  const rows = tables.reduce((sum, table) => sum + table.rows, 0).toLocaleString("en");
  const size = `${Math.ceil(statSync(file).size / 1000).toLocaleString("en")} kB`;
  const key = environment.secret ? "BELFRY_SECRET" : join(home, "secret");
  console.log(file);
  note("backup.saved", { rows, size, key });
}
