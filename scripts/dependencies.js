import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./stamp.js";
import { runStep, t } from "./step.js";

/**
 * @param {string} path
 * @returns {Record<string, {version?: string, optional?: boolean, devOptional?: boolean}>}
 */
function packagesIn(path) {
  return existsSync(join(ROOT, path)) ? JSON.parse(readFileSync(join(ROOT, path), "utf8")).packages : {};
}

/**
 * Installs what the lock file lists, unless npm's own record, written when an install ends, shows that it is there.
 * @returns {void}
 */
export function ensureDependencies() {
  const installed = packagesIn("node_modules/.package-lock.json");
  const current = Object.entries(packagesIn("package-lock.json")).every(
    ([path, wanted]) => path === "" || (installed[path] ? installed[path].version === wanted.version : wanted.optional),
  );
  if (current) return;
  console.error(t("Installing dependencies…", "正在安装依赖…"));
  // No dependency needs its install script. The flags undo what NODE_ENV or an outer `npm install -g` would imply.
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--global=false", "--dry-run=false"];
  runStep("npm ci", ["npm", "ci", ...flags, "--prefix", ROOT]);
}
