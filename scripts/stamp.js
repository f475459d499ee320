// Tells whether a step's output is still current. Like all of scripts/, it must run before anything is installed.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = join(dirname(fileURLToPath(import.meta.url)), "..");

const NOT_SOURCE = /\.(test|spec)\.tsx?$|^lib\/db\/generated$/;

/**
 * By content, since a checkout or a copy changes times but not what a build would make.
 * @param {string[]} paths Files and folders under the root; a missing one is skipped.
 * @returns {string}
 */
export function fingerprint(paths) {
  const hash = createHash("sha1");
  /** @param {string} path */
  const add = (path) => {
    const full = join(ROOT, path);
    const stats = NOT_SOURCE.test(path) ? undefined : statSync(full, { throwIfNoEntry: false });
    if (stats?.isDirectory()) for (const name of readdirSync(full).toSorted()) add(`${path}/${name}`);
    else if (stats) hash.update(`${path}\0`).update(readFileSync(full));
  };
  paths.forEach(add);
  return hash.digest("hex");
}

/**
 * Runs `step` unless `stamp` records that it last succeeded on these same inputs.
 * @param {string} stamp A file under the root, kept among the step's outputs so that it goes when they do.
 * @param {string[]} inputs
 * @param {() => void | Promise<void>} step
 * @returns {Promise<void>}
 */
export async function whenStale(stamp, inputs, step) {
  const file = join(ROOT, stamp);
  const current = fingerprint(inputs);
  if (existsSync(file) && readFileSync(file, "utf8") === current) return;
  rmSync(file, { force: true });
  await step();
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, current);
}
