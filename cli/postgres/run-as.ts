import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, lchownSync, openSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { outputOf } from "../processes";
import { problem } from "../terminal";

interface Account {
  uid: number;
  gid: number;
}

/** How Postgres's programs get run, given that they refuse to run as root. */
export interface RunAs {
  /** The cluster's folder as those programs must name it. */
  folder: string;
  /** Whether they run as another account, which can't read the rest of the data folder. */
  separate: boolean;
  spawn(command: string[]): ChildProcess;
}

function unprivileged(): Account {
  for (const name of ["postgres", "nobody"]) {
    const uid = outputOf("id", "-u", name);
    if (uid) return { uid: Number(uid), gid: Number(outputOf("id", "-g", name)) };
  }
  throw problem("unavailable", "postgres.noAccount");
}

function spawnDetached(command: string[], wrapper: string[], extra: { fd?: number; account?: Account }): ChildProcess {
  // Where setpriv exists, a killed launcher takes the server with it. Elsewhere the next start stops the orphan.
  const tie = ["setpriv", "--pdeathsig", "INT"];
  const tied = outputOf("setpriv", ...tie.slice(1), "true") === null ? [] : tie;
  const [program = "", ...args] = [...wrapper, ...tied, ...command];
  return spawn(program, args, {
    cwd: "/",
    // Its own process group: Ctrl-C reaches the launcher alone, which stops the database last.
    detached: true,
    // No PG* variable applies to this cluster. Without a locale the server aborts on macOS.
    env: { PATH: process.env.PATH, LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH, LC_ALL: "C", NODE_ENV: "production" },
    stdio: ["ignore", "ignore", "pipe", extra.fd ?? "ignore"],
    ...extra.account,
  });
}

function asAccount(folder: string, account: Account): RunAs {
  return {
    // The account may not cross /root, so it is handed the folder already open.
    folder: process.platform === "linux" ? "/proc/self/fd/3" : folder,
    separate: true,
    spawn(command) {
      if (statSync(folder).uid !== account.uid || statSync(join(folder, "password")).uid !== account.uid) {
        for (const entry of [...readdirSync(folder, { recursive: true, encoding: "utf8" }), "."]) {
          lchownSync(join(folder, entry), account.uid, account.gid);
        }
      }
      const fd = openSync(folder, "r");
      try {
        return spawnDetached(command, [], { fd, account });
      } finally {
        closeSync(fd);
      }
    },
  };
}

export function runAs(folder: string): RunAs {
  const through = (wrapper: string[]): RunAs => ({
    folder,
    separate: false,
    spawn: (command) => spawnDetached(command, wrapper, {}),
  });
  if (process.getuid?.() !== 0) return through([]);
  const { uid, gid } = statSync(folder);
  if (uid !== 0) return asAccount(folder, { uid, gid });
  // In a user namespace root's files look like the mapped user's. initdb wants that user to have a passwd entry.
  const account = unprivileged();
  const mapping = ["--user", `--map-user=${account.uid}`, `--map-group=${account.gid}`];
  return outputOf("unshare", ...mapping, "true") === null
    ? asAccount(folder, account)
    : through(["unshare", ...mapping]);
}
