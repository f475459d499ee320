// npm runs this for `npm pack` and for an install from git, which both need a built package. It also runs it for a
// plain `npm install` in a checkout, where the build can wait for `npm start`.
import { realpathSync, rmSync } from "node:fs";
import { join, sep } from "node:path";
import { build } from "./build.js";
import { ROOT } from "./stamp.js";

const { npm_command: command = "", INIT_CWD: startedIn = ROOT } = process.env;
const inCheckout = (realpathSync(startedIn) + sep).startsWith(ROOT + sep);

if (!inCheckout || command === "pack" || command === "publish") {
  // Chunks of earlier builds would be packed too.
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  await build("all");
}
