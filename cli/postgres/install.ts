import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { endOf, onPath } from "../processes";
import { canAsk, confirm, note, problem } from "../terminal";
import { type Build, findBuild, OLDEST_MAJOR, ownBuilds } from "./find";

const PREFERRED_MAJOR = 17;

async function succeeds([program = "", ...args]: string[]): Promise<boolean> {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return (await endOf(spawn(program, args, { stdio: ["inherit", 2, 2], env }))) === "exit 0";
}

async function installFromConda(home: string, major: number | null): Promise<void> {
  const conda = ["micromamba", "mamba", "conda"].find(onPath);
  if (!conda) return;
  const prefix = join(ownBuilds(home), String(major ?? "default"));
  note("postgres.installingFromConda", { prefix });
  rmSync(prefix, { recursive: true, force: true });
  const spec = major ? `postgresql=${major}` : `postgresql>=${OLDEST_MAJOR}`;
  const create = [conda, "create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge"];
  if (!(await succeeds([...create, spec]))) rmSync(prefix, { recursive: true, force: true });
}

function systemCommands(major: number | null): string[][] {
  if (onPath("apt-get")) {
    // Without a terminal sudo must fail rather than wait for a password.
    const sudo = process.getuid?.() === 0 ? [] : canAsk() ? ["sudo"] : ["sudo", "-n"];
    return [
      [...sudo, "apt-get", "update"],
      [...sudo, "apt-get", "install", "-y", "--no-install-recommends", major ? `postgresql-${major}` : "postgresql"],
    ];
  }
  return onPath("brew") ? [["brew", "install", `postgresql@${major ?? PREFERRED_MAJOR}`]] : [];
}

async function installFromSystem(major: number | null): Promise<void> {
  const commands = systemCommands(major);
  const shown = commands.at(-1)?.join(" ");
  if (!shown) return;
  if (canAsk() && !(await confirm("postgres.confirmInstall", { command: shown }))) return;
  note("postgres.installing", { command: shown });
  // A failed `update` (one dead source is enough) often leaves the install possible.
  for (const command of commands) await succeeds(command);
}

/** `intoHome` is false when the server will run as an account that can't read the data folder. */
export async function installBuild(home: string, major: number | null, intoHome: boolean): Promise<Build> {
  if (intoHome) await installFromConda(home, major);
  if (!findBuild(home, major)) await installFromSystem(major);
  const build = findBuild(home, major);
  if (build) return build;
  if (major) {
    throw problem("unavailable", "postgres.versionMissing", { home, major });
  }
  throw problem("unavailable", "postgres.notFound", { oldest: OLDEST_MAJOR });
}
