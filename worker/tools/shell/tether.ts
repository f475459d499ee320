import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { codeOf } from "@/lib/host/workspace/paths";

/**
 * Becomes the program, leaving behind a watchdog that waits for descriptor 3 to close. The kernel closes it however
 * we die, kill -9 included. The watchdog then kills the descendants that left the process group, and the group.
 */
const WATCHDOG = `
( (
  trap '' HUP INT TERM
  read -r _ <&3
  kill -KILL $(ps -A -o pid= -o ppid= -o pgid= | awk -v ours=$$ '
    { parent[$1] = $2; group[$1] = $3; pids[NR] = $1 }
    END {
      for (i = 1; i <= NR; i++) if (group[pids[i]] != ours)
        for (up = parent[pids[i]]; up > 1; up = parent[up]) if (group[up] == ours) { print pids[i]; break }
    }')
  kill -KILL 0
) </dev/null >/dev/null 2>&1 & )
exec "$@" 3<&-
`;

const WATCHDOG_MS = 1000;

export interface Tethered {
  child: ChildProcessWithoutNullStreams;
  /** Ends the program and all that it started. */
  kill(): void;
}

/** Starts a program in a process group of its own, which outlives neither the program nor this process. */
export function spawnTethered(
  argv: string[],
  { cwd, env, fds = [] }: { cwd: string; env: Record<string, string>; fds?: number[] },
): Tethered {
  const child = spawn("/bin/sh", ["-c", WATCHDOG, "belfry", ...argv], {
    cwd,
    env: env as NodeJS.ProcessEnv,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe", ...fds],
  }) as ChildProcessWithoutNullStreams;
  let backstop: NodeJS.Timeout | undefined;
  let exited = false;

  function killGroup(): void {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch (error) {
      // Already gone: macOS says EPERM of a group that holds only zombies.
      if (codeOf(error) !== "ESRCH" && codeOf(error) !== "EPERM") throw error;
    }
  }

  child.once("exit", () => {
    exited = true;
    clearTimeout(backstop);
    killGroup();
  });
  return {
    child,
    kill() {
      if (exited) return;
      child.stdio[3]?.destroy();
      // In case the program killed its watchdog.
      backstop ??= setTimeout(killGroup, WATCHDOG_MS);
    },
  };
}
