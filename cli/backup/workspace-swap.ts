// A restore changes the workspace and the database, which share no transaction. So the files are swapped first, in
// steps that a journal lets anyone undo, and the database's commit decides whether the swap stands.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import type pg from "pg";
import { syncFolder } from "@/lib/host/sync-folder";
import { withConnection } from "../connect";
import { explain } from "../explain";
import { defaultWorkspace } from "../home";
import { lockMigrations } from "../migrate";
import { readIfThere, writePrivate } from "../private-files";
import { note, problem } from "../terminal";
import { entryIn, holdsFiles } from "./workspace";

interface Journal {
  /** Also written to the database, in the restore's own transaction. */
  id: string;
  /** Whose files are at the top of the workspace: some or all of the old ones, or of the restored ones. */
  holds: "old" | "restored";
}

interface Folders {
  workspace: string;
  /** Inside the workspace, which may be a link or a mount of another disk: from here every move is a rename. */
  swap: string;
  old: string;
  restored: string;
}

function journalFile(home: string): string {
  return join(home, "restoring.json");
}

function foldersOf(home: string, id: string): Folders {
  const workspace = defaultWorkspace(home);
  const swap = join(workspace, `.belfry-restore-${id}`);
  return { workspace, swap, old: join(swap, "old"), restored: join(swap, "restored") };
}

async function writeJournal(home: string, journal: Journal): Promise<void> {
  writePrivate(journalFile(home), JSON.stringify(journal));
  await syncFolder(home);
}

async function run(program: string, ...args: string[]): Promise<void> {
  try {
    await promisify(execFile)(program, args);
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    throw problem("conflict", "restore.cannotMove", { cause: stderr?.split("\n")[0] || message });
  }
}

async function moveEntries(from: string, to: string, { swap }: Folders): Promise<void> {
  if (!existsSync(from)) return;
  for (const name of readdirSync(from, "buffer")) {
    const source = entryIn(from, name);
    if (source.toString() !== swap) renameSync(source, entryIn(to, name));
  }
  await Promise.all([from, to].map(syncFolder));
}

/** Beside the workspace. `mv` also crosses disks, with names and links as they are. */
async function setAside(folder: string, { workspace }: Folders, label: string): Promise<string> {
  const aside = `${workspace}.${label}-${Date.now()}`;
  try {
    await run("mv", folder, aside);
    return aside;
  } catch (error) {
    // The data folder's disk may have no room for them, which must not keep Belfry from starting.
    console.error(explain(error));
    const inside = join(workspace, basename(aside));
    renameSync(folder, inside);
    return inside;
  }
}

async function cleanUp(home: string, { workspace, swap }: Folders): Promise<void> {
  rmSync(swap, { recursive: true, force: true });
  if (existsSync(workspace)) await syncFolder(workspace);
  rmSync(journalFile(home));
  await syncFolder(home);
}

function readJournal(home: string): Journal | null {
  const text = readIfThere(journalFile(home));
  return text === null ? null : (JSON.parse(text) as Journal);
}

/** Can itself be killed at any point and run again. */
async function undo(home: string, { keepRestored }: { keepRestored: boolean }): Promise<void> {
  const journal = readJournal(home);
  if (!journal) return;
  const folders = foldersOf(home, journal.id);
  // With the swap folder gone there are no old files to bring back, and the workspace is left alone.
  if (journal.holds === "restored" && existsSync(folders.restored)) {
    await moveEntries(folders.workspace, folders.restored, folders);
    await writeJournal(home, { ...journal, holds: "old" });
    if (keepRestored) note("restore.unfinishedFiles", { folder: await setAside(folders.restored, folders, "undone") });
  }
  await moveEntries(folders.old, folders.workspace, folders);
  await cleanUp(home, folders);
}

/** The old files are kept: those that aren't in the backup may exist nowhere else. */
async function finish(home: string, id: string): Promise<void> {
  const folders = foldersOf(home, id);
  if (holdsFiles(folders.old)) {
    note("restore.previousWorkspace", { folder: await setAside(folders.old, folders, "before") });
    await run("sync", "-f", home);
  }
  await cleanUp(home, folders);
}

async function swapIn(home: string, id: string, unpacked: string): Promise<void> {
  const folders = foldersOf(home, id);
  mkdirSync(folders.workspace, { recursive: true });
  await writeJournal(home, { id, holds: "old" });
  mkdirSync(folders.old, { recursive: true });
  await run("mv", unpacked, folders.restored);
  await run("sync", "-f", folders.restored);
  await moveEntries(folders.workspace, folders.old, folders);
  await writeJournal(home, { id, holds: "restored" });
  await moveEntries(folders.restored, folders.workspace, folders);
}

/** Commits the caller's transaction and puts `unpacked` in the workspace's place: both, or neither. */
export async function commitWithWorkspace(client: pg.Client, home: string, unpacked: string): Promise<void> {
  const id = randomUUID();
  await client.query(`COMMENT ON TABLE _prisma_migrations IS 'restore ${id}'`);
  try {
    await swapIn(home, id, unpacked);
  } catch (error) {
    await undo(home, { keepRestored: false });
    throw error;
  }
  try {
    await client.query("COMMIT");
  } catch (error) {
    // The connection may have broken after the commit, which only the database can tell.
    note("restore.unsettled");
    throw error;
  }
  await finish(home, id);
}

export function restoreIsUnsettled(home: string): boolean {
  return existsSync(journalFile(home));
}

/** After a restore was killed, brings the workspace in line with the database: restored if that committed, else not. */
export async function settleRestore(home: string, url: string): Promise<void> {
  if (!restoreIsUnsettled(home)) return;
  await withConnection(url, async (client) => {
    // Waits for a restore that is still at work, and for a commit that was on its way.
    await lockMigrations(client);
    const journal = readJournal(home);
    if (!journal) return;
    const { rowCount: committed } = await client.query(
      "SELECT WHERE obj_description(to_regclass('_prisma_migrations'), 'pg_class') = $1",
      [`restore ${journal.id}`],
    );
    // Someone may have worked in the half-restored folder since.
    await (committed ? finish(home, journal.id) : undo(home, { keepRestored: true }));
    note(committed ? "restore.finishedLater" : "restore.undone");
  });
}
