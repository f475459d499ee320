import { join } from "node:path";
import { readIfThere } from "../private-files";
import { birthOf, commandOf } from "../processes";

export const DATABASE_USER = "belfry";

/** Holds `data`, and beside it the `password` and the last `port`. */
export function clusterFolder(home: string): string {
  return join(home, "postgres");
}

/** The major version that made the cluster, or null if there is none yet. */
export function clusterMajor(home: string): number | null {
  return Number(readIfThere(join(clusterFolder(home), "data", "PG_VERSION"))) || null;
}

export function pidFile(home: string): string {
  return join(clusterFolder(home), "data", "postmaster.pid");
}

/** The server that has this cluster open. After a reboot the pid file may name a stranger, or another cluster's. */
export function liveServer(home: string): { pid: number; port: number; ready: boolean } | null {
  const lines = readIfThere(pidFile(home))?.split("\n") ?? [];
  const pid = Number(lines[0]);
  const port = Number(lines[3]);
  if (!(pid > 0) || birthOf(pid) === null || !commandOf(pid).includes(`postgres -p ${port} -D `)) return null;
  return { pid, port, ready: lines[7]?.trim() === "ready" };
}

export function clusterUrl(home: string, port: number): string {
  const password = readIfThere(join(clusterFolder(home), "password"));
  return `postgresql://${DATABASE_USER}:${password}@127.0.0.1:${port}/postgres`;
}
