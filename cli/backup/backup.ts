import { createWriteStream, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type pg from "pg";
import { to as copyTo } from "pg-copy-streams";
import { create } from "tar";
import type { Environment } from "@/lib/host/config";
import { encrypt } from "@/lib/host/secrets";
import { syncFolder } from "@/lib/host/sync-folder";
import { placeOf } from "../connect";
import { defaultWorkspace, knownSecret } from "../home";
import { appliedMigrations, ownTableTest } from "../migrate";
import { VERSION } from "../package-root";
import { clusterMajor } from "../postgres/cluster";
import { locale, note, problem } from "../terminal";
import { type Manifest, MANIFEST_FILE } from "./manifest";
import { adoptSecret, withDatabase, withScratch } from "./session";
import { columnList, listTables, quote, readSequences } from "./tables";
import { copyWorkspace } from "./workspace";

function nothingThere(place: string): Error {
  return problem("not_found", "backup.nothingThere", { place });
}

/** Every table as of one instant, without holding up the app. */
async function dump(client: pg.Client, folder: string): Promise<Pick<Manifest, "migrations" | "tables" | "sequences">> {
  await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
  const migrations = await appliedMigrations(client);
  if (migrations.length === 0) throw nothingThere(placeOf(client));
  mkdirSync(folder);
  const tables: Manifest["tables"] = [];
  const isOurs = ownTableTest(migrations);
  // Heartbeats would describe workers that don't exist where this is restored.
  for (const table of (await listTables(client)).filter(({ name }) => isOurs(name) && name !== "Worker")) {
    const rows = client.query(copyTo(`COPY ${quote(table.name)} (${columnList(table)}) TO STDOUT`));
    await pipeline(rows, createWriteStream(join(folder, `${encodeURIComponent(table.name)}.copy`)));
    // The count arrives after the last byte, with the end of the command.
    await client.query("SELECT");
    tables.push({ ...table, rows: rows.rowCount });
  }
  return { migrations, tables, sequences: await readSequences(client) };
}

/** Under another name until it is whole, so that a failure never costs the previous backup. */
async function archive(folder: string, parts: string[], file: string): Promise<void> {
  const draft = `${file}.partial`;
  try {
    const entries = create({ cwd: folder, gzip: true, portable: true }, [MANIFEST_FILE, ...parts]);
    await pipeline(entries, createWriteStream(draft, { mode: 0o600, flush: true }));
    renameSync(draft, file);
    await syncFolder(dirname(file));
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

interface Source {
  /** Whether to save the default workspace beside the records. */
  workspace: boolean;
  connect<T>(work: (client: pg.Client) => Promise<T>): Promise<T>;
}

export function writeBackup(environment: Environment, file: string, { workspace, connect }: Source): Promise<Manifest> {
  const { home } = environment;
  const secret = knownSecret(environment);
  if (secret) adoptSecret(secret);
  return withScratch(home, async (folder) => {
    const manifest: Manifest = {
      format: 1,
      version: VERSION,
      created_at: new Date().toISOString(),
      ...(await connect((client) => dump(client, join(folder, "tables")))),
      workspace,
      ...(workspace
        ? await copyWorkspace(defaultWorkspace(home), join(folder, "workspace"))
        : { links: [], names: [] }),
      secret_check: secret && encrypt("belfry"),
    };
    writeFileSync(join(folder, MANIFEST_FILE), JSON.stringify(manifest, null, 2));
    await archive(folder, workspace ? ["tables", "workspace"] : ["tables"], file);
    return manifest;
  });
}

export async function backup(environment: Environment, target: string): Promise<void> {
  const { home, databaseUrl } = environment;
  if (databaseUrl === null && clusterMajor(home) === null) throw nothingThere(home);
  const file = destination(target);
  const { tables } = await writeBackup(environment, file, {
    workspace: true,
    connect: (work) => withDatabase(environment, { alone: false }, work),
  });

  const rows = tables.reduce((sum, table) => sum + table.rows, 0).toLocaleString(locale());
  const size = `${Math.ceil(statSync(file).size / 1000).toLocaleString(locale())} kB`;
  const key = environment.secret ? "BELFRY_SECRET" : join(home, "secret");
  console.log(file);
  note("backup.saved", { rows, size, key });
}
