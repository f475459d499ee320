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
  note(`Installing Postgres from conda-forge into ${prefix}…`, `正在从 conda-forge 安装 Postgres 到 ${prefix}…`);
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
  const question = {
    en: `Belfry needs Postgres. Run \`${shown}\`?`,
    zh: `Belfry 需要 Postgres。运行 \`${shown}\` 吗？`,
  };
  if (canAsk() && !(await confirm(question))) return;
  note(`Installing Postgres: ${shown}`, `正在安装 Postgres：${shown}`);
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
    throw problem(
      `The database in ${home} was made by Postgres ${major}, which isn't installed. Install that version and start again.`,
      `${home} 中的数据库由 Postgres ${major} 创建，但本机未安装该版本。请安装后重新启动。`,
    );
  }
  throw problem(
    `No Postgres ${OLDEST_MAJOR} or later was found or could be installed. Install one, or set DATABASE_URL.`,
    `未找到也无法安装 Postgres ${OLDEST_MAJOR} 或更高版本。请自行安装，或设置 DATABASE_URL。`,
  );
}
