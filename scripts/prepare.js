// npm runs this for `npm pack` and for an install from git, which both need a built package. It also runs it for a
// plain `npm install` in a checkout, where the build can wait for `npm start`.
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { build } from "./build.js";
import { npmInstall } from "./dependencies.js";
import { ROOT } from "./stamp.js";

const { npm_command: command, npm_config_global_prefix: prefix = "", INIT_CWD: startedIn = ROOT } = process.env;

const globalFolder = join(prefix, "lib", "node_modules", "belfry");

/**
 * `npm install --global git+…` prepares its temporary clone with a second npm, which inherits --global and so replaces
 * the half-installed package with a link to that clone. Left so, the first npm unpacks dependencies through the link
 * while we install ours, and the link dangles once the clone is deleted.
 * @returns {boolean} Whether there was such a link.
 */
function cutLinkToClone() {
  if (!ROOT.includes(join("_cacache", "tmp")) || !existsSync(globalFolder)) return false;
  if (realpathSync(globalFolder) !== ROOT) return false;
  unlinkSync(globalFolder);
  mkdirSync(globalFolder);
  return true;
}

/**
 * Puts back the dependencies that the link displaced, just before the first npm unpacks Belfry beside them.
 * @returns {void}
 */
function reinstallDependencies() {
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  rmSync(join(globalFolder, "node_modules"), { recursive: true, force: true, maxRetries: 10 });
  writeFileSync(join(globalFolder, "package.json"), JSON.stringify({ dependencies }));
  npmInstall(globalFolder, "install", "--no-package-lock");
  rmSync(join(globalFolder, "package.json"));
}

if (command === "pack" || command === "publish" || !(realpathSync(startedIn) + sep).startsWith(ROOT + sep)) {
  const displaced = cutLinkToClone();
  // Chunks of earlier builds would be packed too, and a checkout's web build can't be packed at all.
  for (const folder of ["dist", ".next"]) rmSync(join(ROOT, folder), { recursive: true, force: true });
  await build("package");
  if (displaced) reinstallDependencies();
}
