import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import picomatch from "picomatch";
import { LIMITS } from "@/lib/domain/limits";
import type { Bounds } from "@/lib/host/workspace/paths";

export interface FingerprintRequest extends Bounds {
  globs: string[];
}

/** Each file's fingerprint, by its path in the workspace. */
export type Fingerprints = Map<string, string>;

/** Merely running tests writes in these, so they count only where a glob names them. */
const GENERATED = [".git", ".belfry-output", "node_modules", "__pycache__", ".pytest_cache"];

const CHUNK_BYTES = 1 << 20;

function isUnder(folder: string, target: string): boolean {
  return `${target}/`.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** As in .gitignore, a pattern without a slash matches at any depth, and a folder stands for all that is in it. */
function expand(glob: string): string[] {
  const bare = glob.replace(/\/+$/, "");
  const anchored = bare.includes("/") ? bare.replace(/^(\.\/)+/, "") : `**/${bare}`;
  return bare === "." ? ["**"] : [anchored, `${anchored}/**`];
}

function hashOf(file: string, buffer: Buffer): string {
  const fd = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  try {
    const hash = createHash("sha256");
    for (let read; (read = fs.readSync(fd, buffer)) > 0;) hash.update(buffer.subarray(0, read));
    return hash.digest("base64url");
  } finally {
    fs.closeSync(fd);
  }
}

function errorCode(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (!code) throw error;
  return code;
}

/**
 * Reads the files that match, whatever .gitignore says, since an agent can edit that. A link counts with where it leads
 * and, inside the workspace, with what is there. Null if there are too many. Runs off the main thread, so it may block.
 */
export function fingerprint({ root, hidden, globs }: FingerprintRequest): Fingerprints | null {
  const patterns = globs.filter((glob) => !glob.startsWith("!")).flatMap(expand);
  const ignore = globs.filter((glob) => glob.startsWith("!")).flatMap((glob) => expand(glob.slice(1)));
  const matches = picomatch(patterns, { dot: true, ignore });
  const bases = patterns.map((pattern) => picomatch.scan(pattern, { unescape: true }).base);
  const skipped = GENERATED.filter((name) => !patterns.some((pattern) => pattern.split("/").includes(name)));
  const mayHoldMatches = (folder: string): boolean =>
    bases.some((base) => base === "" || isUnder(base, folder) || isUnder(folder, base) || /[([]/.test(folder));
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const found: Fingerprints = new Map();

  function visit(shown: string, entry: string, parents: string[]): void {
    const real = fs.lstatSync(entry).isSymbolicLink() ? fs.realpathSync(entry) : entry;
    const reachable = isUnder(root, real) && !hidden.some((secret) => isUnder(secret, real));
    const stats = reachable && !parents.includes(real) ? fs.statSync(real) : null;
    if (stats?.isDirectory()) return walk(shown, real, parents);
    if (!matches(shown)) return;
    const via = real === path.join(root, shown) ? "" : ` at ${path.relative(root, real)}`;
    const content = stats?.isFile() ? `${hashOf(real, buffer)}${stats.mode & 0o100 ? " executable" : ""}` : "unread";
    found.set(shown, content + via);
  }

  function walk(shownFolder: string, folder: string, parents: string[]): void {
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      if (found.size > LIMITS.frozenFiles) return;
      const shown = path.join(shownFolder, entry.name);
      if (skipped.includes(entry.name) || !(matches(shown) || (!entry.isFile() && mayHoldMatches(shown)))) continue;
      try {
        visit(shown, path.join(folder, entry.name), [...parents, folder]);
      } catch (error) {
        // A folder that can't be listed may hide matches, so it counts as one.
        if (matches(shown) || entry.isDirectory()) found.set(shown, errorCode(error));
      }
    }
  }

  if (fs.existsSync(root)) walk("", root, []);
  return found.size > LIMITS.frozenFiles ? null : found;
}
