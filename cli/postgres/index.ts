import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { keepRunning, type Supervised } from "../keep-running";
import { tryPort } from "../ports";
import { keptKey, readIfThere, writePrivate } from "../private-files";
import { endChild, hasEnded, signal } from "../processes";
import { problem } from "../terminal";
import { clusterFolder, clusterMajor, clusterUrl, DATABASE_USER, liveServer, pidFile } from "./cluster";
import { type Build, findBuild } from "./find";
import { installBuild } from "./install";
import { type RunAs, runAs } from "./run-as";

const POLL_MS = 15;
const SHUTDOWN_MS = 30_000;
const BACKENDS_EXIT_MS = 10_000;

const SERVER_SETTINGS = [
  "listen_addresses=127.0.0.1",
  "unix_socket_directories=",
  "max_connections=300",
  "shared_buffers=64MB",
  "max_wal_size=256MB",
  "timezone=UTC",
  // Compiling a plan costs more than any of our queries, and LLVM's memory stays with the backend.
  "jit=off",
  "log_min_messages=fatal",
  "log_line_prefix=",
];

export interface PrivatePostgres extends Supervised {
  url: string;
}

/** Runs the cluster kept in `home`, making it first if need be, and restarts it on the same port if it dies. */
export async function startPrivatePostgres(home: string): Promise<PrivatePostgres> {
  const folder = clusterFolder(home);
  keptKey(join(folder, "password"));
  const user = runAs(folder);
  const major = clusterMajor(home);
  const build = findBuild(home, major) ?? (await installBuild(home, major, !user.separate));
  if (major === null) await createCluster(folder, build, user);
  await stopOrphan(home);
  const port = await choosePort(folder);
  const server = await keepRunning({
    name: "database",
    start: () => startServer(home, port, build, user),
    end: (child) => endChild(child, "SIGINT", SHUTDOWN_MS),
  });
  return { ...server, url: clusterUrl(home, port) };
}

/** Returns a reader of the end of what the child has written to stderr. */
function tailOf(child: ChildProcess): () => string {
  let tail = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => (tail = (tail + text).slice(-4000)));
  return () => tail;
}

function failure(folder: string, output: string): Error {
  if (/No space left|quota exceeded/i.test(output)) {
    return Object.assign(new Error(output), { code: "ENOSPC", path: folder });
  }
  const cause = /(?:FATAL|PANIC|error): +(.*)/.exec(output)?.[1] ?? output.trim().split("\n").at(-1) ?? "";
  return problem("unavailable", "postgres.cannotStart", { folder, cause });
}

/** Made under another name, so that an interrupted first start leaves no half cluster. */
async function createCluster(folder: string, build: Build, user: RunAs): Promise<void> {
  rmSync(join(folder, "data.new"), { recursive: true, force: true });
  const child = user.spawn([
    join(build.bin, "initdb"),
    `--pgdata=${user.folder}/data.new`,
    `--username=${DATABASE_USER}`,
    `--pwfile=${user.folder}/password`,
    "--auth=scram-sha-256",
    "--encoding=UTF8",
    // Byte order survives a libc upgrade; a UTF-8 ctype lets search ignore case beyond ASCII.
    "--locale=C",
    `--lc-ctype=${process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8"}`,
  ]);
  const output = tailOf(child);
  const [code] = (await once(child, "close")) as [number | null];
  if (code !== 0) throw failure(folder, output());
  renameSync(join(folder, "data.new"), join(folder, "data"));
}

/** A server that a killed launcher left behind isn't our child, so we could neither watch it nor stop it in order. */
async function stopOrphan(home: string): Promise<void> {
  const orphan = liveServer(home);
  if (!orphan) return;
  signal(orphan.pid, "SIGINT");
  signal(orphan.pid, "SIGCONT");
  const deadline = Date.now() + SHUTDOWN_MS;
  while (liveServer(home)) {
    if (Date.now() > deadline) signal(orphan.pid, "SIGKILL");
    await sleep(POLL_MS);
  }
}

/** The last port if it is still free, so that a separate `belfry worker` finds the database again after a restart. */
async function choosePort(folder: string): Promise<number> {
  const last = Number(readIfThere(join(folder, "port"))) || 0;
  const port = await tryPort(last, "127.0.0.1").catch(() => tryPort(0, "127.0.0.1"));
  if (port !== last) writePrivate(join(folder, "port"), String(port));
  return port;
}

async function startServer(home: string, port: number, build: Build, user: RunAs): Promise<ChildProcess> {
  const settings = SERVER_SETTINGS.flatMap((setting) => ["-c", setting]);
  const deadline = Date.now() + BACKENDS_EXIT_MS;
  for (;;) {
    // Postgres would take any live process with the old pid, even a zombie, for a running server.
    if (!liveServer(home)) rmSync(pidFile(home), { force: true });
    const child = user.spawn([join(build.bin, "postgres"), "-p", `${port}`, "-D", `${user.folder}/data`, ...settings]);
    const output = tailOf(child);
    await once(child, "spawn");
    const closed = once(child, "close");
    while (!hasEnded(child)) {
      const server = liveServer(home);
      if (server?.ready && server.pid === child.pid) return child;
      await sleep(POLL_MS);
    }
    await closed;
    // The backends of a killed server hold its shared memory, and so the cluster, until they notice.
    if (!/still in use/.test(output()) || Date.now() > deadline) throw failure(clusterFolder(home), output());
    await sleep(100);
  }
}
