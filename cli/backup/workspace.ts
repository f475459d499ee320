import {
  constants,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { copyFile, lstat, mkdir, readdir, readlink, utimes } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { note } from "../terminal";
import type { Manifest } from "./manifest";

type Links = Manifest["links"];

/** Agents may be at work, and an archiver can't take a file that changes size, so it gets a copy. Returns the links. */
export async function copyWorkspace(from: string, to: string): Promise<Links> {
  const links: Links = [];
  async function copy(path: string): Promise<void> {
    const [source, target] = [join(from, path), join(to, path)];
    try {
      // The trailing dot follows a workspace that is itself a link.
      const stats = await lstat(path === "" ? `${from}/.` : source);
      if (stats.isSymbolicLink()) {
        links.push({ path, target: await readlink(source) });
      } else if (stats.isDirectory()) {
        await mkdir(target);
        for (const name of await readdir(source)) await copy(join(path, name));
      } else if (stats.isFile()) {
        await copyFile(source, target, constants.COPYFILE_FICLONE);
        await utimes(target, stats.atime, stats.mtime);
      }
    } catch (error) {
      // It was deleted after its folder was listed.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
  }
  await copy("");
  await mkdir(to, { recursive: true });
  return links;
}

/** A link may point anywhere, but is only ever made inside the workspace. */
export function restoreLinks(workspace: string, links: Links): void {
  const root = realpathSync(workspace) + sep;
  for (const { path, target } of links) {
    const parent = dirname(join(workspace, path));
    if (existsSync(parent) && (realpathSync(parent) + sep).startsWith(root)) {
      symlinkSync(target, join(parent, basename(path)));
    }
  }
}

export function holdsFiles(folder: string): boolean {
  return existsSync(folder) && readdirSync(folder).length > 0;
}

/** Not the folder itself, which may be a link or a mount of another disk. */
function moveContents(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    try {
      renameSync(source, target);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EXDEV") throw error;
      cpSync(source, target, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
      rmSync(source, { recursive: true });
    }
  }
}

/** The old files are kept beside it: those that aren't in the backup may exist nowhere else. */
export function replaceWorkspace(workspace: string, restored: string): void {
  if (holdsFiles(workspace)) {
    const aside = `${workspace}.before-${Date.now()}`;
    moveContents(workspace, aside);
    note("restore.previousWorkspace", { folder: aside });
  }
  moveContents(restored, workspace);
}
