// Tells whether a step's output is still current. Like all of scripts/, it must run before anything is installed.
import { createHash } from "node:crypto";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = join(dirname(fileURLToPath(import.meta.url)), "..");

const LOCK = join(ROOT, ".build-lock");
const LONGEST_STEP_MS = 15 * 60_000;
const NOT_SOURCE = /\.(test|spec)\.tsx?$|^lib\/db\/generated$/;

/**
 * By content, since a checkout or a copy changes times but not what a build would make.
 * @param {string[]} paths Files and folders under the root; a missing one is skipped.
 * @returns {string}
 */
function fingerprint(paths) {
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

/** @returns {boolean} Whether this process now holds the checkout's build lock. */
function takeLock() {
  try {
    // A link is made whole or not at all, and only if there is none.
    symlinkSync(String(process.pid), LOCK);
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EEXIST") throw error;
  }
  try {
    const holder = Number(readlinkSync(LOCK));
    process.kill(holder, 0);
    // The age covers a pid that was reused after a reboot.
    if (holder !== process.pid && Date.now() - lstatSync(LOCK).mtimeMs < LONGEST_STEP_MS) return false;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "ENOENT") return takeLock();
  }
  rmSync(LOCK, { force: true });
  return takeLock();
}

/**
 * One step at a time in a checkout, so that `belfry web` and `belfry worker` can start together.
 * @param {() => boolean} done
 * @param {() => void} step
 * @returns {Promise<void>}
 */
export async function unlessDone(done, step) {
  if (done()) return;
  while (!takeLock()) await sleep(200);
  try {
    if (!done()) step();
  } finally {
    rmSync(LOCK, { force: true });
  }
}

/**
 * Runs `step` unless `stamp` records that it last succeeded on these same inputs.
 * @param {string} stamp A file under the root, kept among the step's outputs so that it goes when they do.
 * @param {string[]} inputs
 * @param {() => void} step
 * @returns {Promise<void>}
 */
export async function whenStale(stamp, inputs, step) {
  const file = join(ROOT, stamp);
  const current = fingerprint(inputs);
  await unlessDone(
    () => existsSync(file) && readFileSync(file, "utf8") === current,
    () => {
      rmSync(file, { force: true });
      step();
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, current);
    },
  );
}
