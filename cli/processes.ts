import { type ChildProcess, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { readIfThere } from "./private-files";

export function pathFolders(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter(Boolean);
}

export function onPath(program: string): boolean {
  return pathFolders().some((folder) => existsSync(join(folder, program)));
}

/** What a program prints, or null if it is missing or fails. */
export function outputOf(program: string, ...args: string[]): string | null {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8", env: { ...process.env, LC_ALL: "C" } });
  return status === 0 ? stdout.trim() : null;
}

/** Tells a process from a later one with the same pid. Null once it has ended, even if nobody has reaped it. */
export function birthOf(pid: number): string | null {
  if (process.platform !== "linux") {
    const [, state, started] = /^(\S+)\s+(.+)$/.exec(outputOf("ps", "-o", "stat=,lstart=", "-p", `${pid}`) ?? "") ?? [];
    return started && !state?.startsWith("Z") ? started : null;
  }
  const stat = readIfThere(`/proc/${pid}/stat`);
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return fields && fields[0] !== "Z" ? `${readIfThere("/proc/sys/kernel/random/boot_id")}/${fields[19]}` : null;
}

export function commandOf(pid: number): string {
  if (process.platform !== "linux") return outputOf("ps", "-o", "command=", "-p", `${pid}`) ?? "";
  return readIfThere(`/proc/${pid}/cmdline`)?.replaceAll("\0", " ") ?? "";
}

/** A negative pid names a process group. One that has already ended is what the caller wanted. */
export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}

export function hasEnded(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

/** Resolves with how it ended: "SIGKILL", "exit 1", or why it could not start. */
export function endOf(child: ChildProcess): Promise<string> {
  const how = (): string => child.signalCode ?? `exit ${child.exitCode}`;
  if (hasEnded(child)) return Promise.resolve(how());
  return new Promise((resolve) => {
    child.once("exit", () => resolve(how()));
    child.once("error", (error) => resolve(error.message));
  });
}

/** Asks a child to end, waking it if it is frozen, and kills it when its time is up. */
export async function endChild(child: ChildProcess, ask: NodeJS.Signals, graceMs: number): Promise<void> {
  const kill = setTimeout(() => child.kill("SIGKILL"), graceMs);
  child.kill(ask);
  child.kill("SIGCONT");
  await endOf(child);
  clearTimeout(kill);
}
