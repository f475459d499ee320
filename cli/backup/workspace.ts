import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import { constants, existsSync, mkdirSync, readdirSync, realpathSync, renameSync, symlinkSync } from "node:fs";
import { copyFile, lstat, mkdir, readdir, readlink, utimes } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { problem } from "../terminal";
import type { Manifest } from "./manifest";

/** What the archive's entries can't hold, and the manifest does. */
type Extras = Pick<Manifest, "links" | "names">;

/** A file's name is any bytes, which a string can't always hold. */
export function entryIn(folder: string | Buffer, name: Buffer): Buffer {
  return Buffer.concat([Buffer.from(folder), Buffer.from(sep), name]);
}

/** The archiver takes names as text, ends a long one at a line break, and refuses `a\..\b` as a way out. */
function survivesArchive(name: Buffer): boolean {
  return isUtf8(name) && !/[\n\\]/.test(name.toString());
}

/** Agents may be at work, and an archiver can't take a file that changes size, so it gets a copy. */
export async function copyWorkspace(from: string, to: string): Promise<Extras> {
  const extras: Extras = { links: [], names: [] };

  async function copyEntry(source: Buffer, path: string): Promise<boolean> {
    const target = join(to, path);
    const stats = await lstat(source);
    if (stats.isSymbolicLink()) {
      const bytes = await readlink(source, "buffer");
      const exact = isUtf8(bytes) ? undefined : bytes.toString("base64");
      extras.links.push({ path, target: bytes.toString(), target_base64: exact });
    } else if (stats.isDirectory()) {
      const names = await readdir(source, "buffer");
      await mkdir(target, { mode: stats.mode | 0o700 });
      await copyEntries(source, names, path);
    } else if (stats.isFile()) {
      await copyFile(source, target, constants.COPYFILE_FICLONE);
      await utimes(target, stats.atime, stats.mtime);
    } else {
      // A socket or a pipe holds no data.
      return false;
    }
    return true;
  }

  async function copyEntries(folder: string | Buffer, names: Buffer[], folderPath: string): Promise<void> {
    for (const name of names) {
      const plain = survivesArchive(name);
      const path = join(folderPath, plain ? name.toString() : randomUUID());
      try {
        const copied = await copyEntry(entryIn(folder, name), path);
        if (copied && !plain) extras.names.push({ path, name_base64: name.toString("base64") });
      } catch (error) {
        // It was deleted after its folder was listed.
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      }
    }
  }

  await mkdir(to);
  if (existsSync(from)) await copyEntries(from, await readdir(from, "buffer"), "");
  return extras;
}

/** Turns an unpacked workspace into the one that was saved. A link may point anywhere, but nothing is made outside. */
export function restoreExtras(workspace: string, { links, names }: Extras): void {
  mkdirSync(workspace, { recursive: true });
  const root = realpathSync(workspace) + sep;
  const inside = (path: string): string => {
    const full = join(workspace, path);
    const parent = existsSync(dirname(full)) && realpathSync(dirname(full));
    if (parent && (parent + sep).startsWith(root)) return join(parent, basename(full));
    throw problem("invalid", "restore.badPath", { path: JSON.stringify(path) });
  };
  for (const { path, target, target_base64: exact } of links) {
    symlinkSync(exact ? Buffer.from(exact, "base64") : target, inside(path));
  }
  for (const { path, name_base64 } of names) {
    const name = Buffer.from(name_base64, "base64");
    if (name.includes(sep)) throw problem("invalid", "restore.badPath", { path: JSON.stringify(name.toString()) });
    renameSync(inside(path), entryIn(dirname(inside(path)), name));
  }
}

export function holdsFiles(folder: string): boolean {
  return existsSync(folder) && readdirSync(folder).length > 0;
}
