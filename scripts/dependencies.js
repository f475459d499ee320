import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { t } from "./messages.js";
import { ROOT, unlessDone } from "./stamp.js";
import { runStep } from "./step.js";

/**
 * @param {string} path
 * @returns {Record<string, {version?: string, optional?: boolean}>}
 */
function packagesIn(path) {
  return existsSync(join(ROOT, path)) ? JSON.parse(readFileSync(join(ROOT, path), "utf8")).packages : {};
}

/** @returns {boolean} Whether npm's own record, written when an install ends, has all that the lock file lists. */
function installed() {
  const present = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, wanted]) => path === "" || (present[path] ? present[path].version === wanted.version : wanted.optional),
  );
}

/**
 * @param {string} folder
 * @param {...string} command
 * @returns {void}
 */
export function npmInstall(folder, ...command) {
  // No dependency needs its install script. The last three undo what an outer npm command would imply.
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund"];
  runStep("npm", ["npm", ...command, ...flags, "--global=false", "--dry-run=false", `--prefix=${folder}`]);
}

/** @returns {Promise<void>} */
export function ensureDependencies() {
  return unlessDone(installed, () => {
    console.error(t("installing"));
    npmInstall(ROOT, "ci", "--include=dev");
  });
}
