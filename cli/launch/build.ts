import { spawn } from "node:child_process";
import { join } from "node:path";
import { IN_CHECKOUT, PACKAGE_ROOT } from "../package-root";
import { endOf } from "../processes";
import { problem } from "../terminal";

/** An installed package is already built. */
export async function buildIfStale(target: "client" | "worker" | "web" | "all"): Promise<void> {
  if (!IN_CHECKOUT) return;
  const script = join(PACKAGE_ROOT, "scripts", "build.js");
  if ((await endOf(spawn(process.execPath, [script, target], { stdio: "inherit" }))) === "exit 0") return;
  throw problem("conflict", "start.buildFailed");
}
