import { randomBytes } from "node:crypto";
import { linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export function readIfThere(path: string): string | null {
  try {
    return readFileSync(path, "utf8").trim();
  } catch (error) {
    // ESRCH: a file under /proc whose process ended during the read.
    if (["ENOENT", "ESRCH"].includes((error as NodeJS.ErrnoException).code ?? "")) return null;
    throw error;
  }
}

/** Puts a whole file in place or none, so that a kill or a full disk never leaves half a key. */
function place(path: string, text: string, move: (from: string, to: string) => void): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomBytes(4).toString("hex")}.tmp`;
  try {
    writeFileSync(draft, `${text}\n`, { mode: 0o600, flush: true });
    move(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function writePrivate(path: string, text: string): void {
  place(path, text, renameSync);
}

/** The random key kept at `path`, made on first use. Processes that start together all get the same one. */
export function keptKey(path: string): string {
  const kept = readIfThere(path);
  if (kept) return kept;
  try {
    // A link, unlike a rename, fails if another process got there first.
    place(path, randomBytes(24).toString("hex"), kept === null ? linkSync : renameSync);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  return keptKey(path);
}
