import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { findBuild } from "@/cli/postgres/find";
import { installBuild } from "@/cli/postgres/install";
import { onPath } from "@/cli/processes";
import { ROOT } from "@/scripts/stamp.js";
import { findChromium } from "./chromium";

const DEBIAN_PACKAGES = ["chromium-headless-shell", "fonts-dejavu-core"];

function succeeds([program = "", ...args]: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(program, args, { stdio: "inherit", env }).status === 0;
}

function hasChromium(): boolean {
  return findChromium() !== undefined || existsSync(chromium.executablePath());
}

export function provideChromium(): void {
  if (hasChromium()) return;
  const sudo = process.getuid?.() === 0 ? [] : ["sudo", "-n"];
  // Ubuntu's package only points at a snap, so there Playwright's own build is the better one.
  if (onPath("apt-get") && !onPath("snap") && succeeds([...sudo, "apt-get", "update"])) {
    succeeds([...sudo, "apt-get", "install", "-y", "--no-install-recommends", ...DEBIAN_PACKAGES]);
  }
  if (!hasChromium()) succeeds(["npx", "playwright", "install", "--no-shell", "chromium"]);
  if (!hasChromium()) throw new Error("No Chromium was found or could be installed. Set CHROMIUM_PATH to one.");
}

/** Puts a build on the PATH, so that the tests' many clusters don't each install their own. */
export async function providePostgres(): Promise<void> {
  const home = join(ROOT, ".cache");
  // Root's server may have to run as another account, which can't be relied on to read this checkout.
  const { bin } = findBuild(home, null) ?? (await installBuild(home, null, process.getuid?.() !== 0));
  process.env.PATH = `${process.env.PATH}${delimiter}${bin}`;
}
