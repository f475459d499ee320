import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "@/lib/host/config";
import { withConnection } from "../connect";
import { explain } from "../explain";
import { note, problem } from "../terminal";
import { writeBackup } from "./backup";

function removeOldest(folder: string, newest: string, keep: number): void {
  const older = readdirSync(folder)
    .filter((name) => /^before-\d{4}_\w+\.tar\.gz$/.test(name))
    .map((name) => join(folder, name))
    .filter((file) => file !== newest)
    .toSorted((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const file of older.slice(keep - 1)) rmSync(file);
}

/**
 * Saves the records alone: a migration never touches the workspace, which may be far larger. The file is named for the
 * migration, so that restarting again and again after a failed one doesn't push out the backups of earlier upgrades.
 */
export async function backUpBeforeMigration(environment: Environment, url: string, migration: string): Promise<void> {
  const { home, upgradeBackups } = environment;
  if (upgradeBackups === 0) return;
  const folder = join(home, "backups");
  const file = join(folder, `before-${migration}.tar.gz`);
  note("backup.beforeMigration", { file });
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    await writeBackup(environment, file, { workspace: false, connect: (work) => withConnection(url, work) });
  } catch (error) {
    throw problem("conflict", "backup.beforeMigrationFailed", { cause: explain(error) });
  }
  removeOldest(folder, file, upgradeBackups);
}
