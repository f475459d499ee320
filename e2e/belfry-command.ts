import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { ROOT } from "@/scripts/stamp.js";
import type { Env } from "@/tests/support/env";

/** Runs the real `belfry` bin, in a folder where it finds no developer's `.env`. */
export function belfry(
  env: Env,
  args: string[] = [],
  { input, locale = "C.UTF-8" }: { input?: string; locale?: string } = {},
) {
  return execa(process.execPath, [join(ROOT, "bin/belfry.js"), ...args], {
    cwd: env.BELFRY_HOME,
    env: { ...env, FORCE_COLOR: undefined, LC_ALL: locale },
    extendEnv: false,
    reject: false,
    all: true,
    // A process group of its own, as a shell would give it.
    detached: true,
    input,
  });
}

export function newHome(): string {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "belfry-home-")));
  process.once("exit", () => rmSync(home, { recursive: true, force: true }));
  return home;
}
