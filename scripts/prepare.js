// npm runs this for `npm pack` and for an install from git, which both need a built package. It also runs it for a
// plain `npm install` in a checkout, where the build can wait for `npm start`.
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { build } from "./build.js";
import { npmInstall } from "./dependencies.js";
import { ROOT } from "./stamp.js";

const { npm_command: command, npm_config_global_prefix: prefix = "", INIT_CWD: startedIn = ROOT } = process.env;

/**
 * `npm install --global git+…` prepares its temporary clone with a second npm, which inherits --global and so replaces
 * the half-installed package with a link to that clone. The clone is then deleted, and the link dangles. This puts back
 * what the first npm had there, a folder with the dependencies, just before it unpacks Belfry into it.
 * @returns {void}
 */
function mendGlobalInstall() {
  const target = join(prefix, "lib", "node_modules", "belfry");
  if (!ROOT.includes(join("_cacache", "tmp")) || !existsSync(target) || realpathSync(target) !== ROOT) return;
  unlinkSync(target);
  mkdirSync(target);
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  writeFileSync(join(target, "package.json"), JSON.stringify({ dependencies }));
  npmInstall(target, "install", "--no-package-lock");
  rmSync(join(target, "package.json"));
}

if (command === "pack" || command === "publish" || !(realpathSync(startedIn) + sep).startsWith(ROOT + sep)) {
  // Chunks of earlier builds would be packed too.
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  await build("all");
  mendGlobalInstall();
}
