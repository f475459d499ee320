import { constants, totalmem } from "node:os";
import { execa } from "execa";
import { freeBytes } from "@/lib/host/disk";

const GB = 2 ** 30;

export interface ResourceLimits {
  memoryBytes: number;
  processes: number;
  /** For each of the sandbox's folders that live in memory, such as `/tmp`. */
  tmpBytes: number;
  /** Kept free on the workspace's disk, which is often the database's too. */
  reserveBytes: number;
}

export function resourceLimits(): ResourceLimits {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return {
    memoryBytes: memory / 2,
    processes: 1024,
    tmpBytes: Math.min(2 * GB, Math.floor(memory / 8)),
    reserveBytes: GB,
  };
}

function inGigabytes(bytes: number): string {
  return `${Number((bytes / GB).toPrecision(2))} GB`;
}

export interface Room {
  /** The free space below which the command is stopped. */
  floor: number;
  bytes: number;
}

/** On a disk that is nearly full already, a command gets half of what is left, so that it can still clean up. */
export async function roomOnDisk(folder: string, { reserveBytes }: ResourceLimits): Promise<Room> {
  const free = await freeBytes(folder);
  const floor = Math.min(reserveBytes, free / 2);
  return { floor, bytes: free - floor };
}

async function usageOf(pid: number): Promise<{ processes: number; memoryBytes: number }> {
  const { stdout } = await execa("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const rows = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const tree = rows.filter(([id]) => id === pid);
  for (const [parent] of tree) tree.push(...rows.filter(([, above]) => above === parent));
  return { processes: tree.length, memoryBytes: tree.reduce((sum, [, , kilobytes = 0]) => sum + kilobytes * 1024, 0) };
}

/**
 * Names the limit that a command has passed. Measured, since cgroups need rights that Belfry lacks, and a limit on
 * address space stops runtimes that reserve far more than they use.
 */
export async function passedLimit(
  pid: number,
  folder: string,
  room: Room,
  limits: ResourceLimits,
): Promise<string | null> {
  const { processes, memoryBytes } = await usageOf(pid);
  if (processes > limits.processes) return `it passed the sandbox's limit of ${limits.processes} processes`;
  if (memoryBytes > limits.memoryBytes)
    return `it passed the sandbox's limit of ${inGigabytes(limits.memoryBytes)} of memory`;
  if ((await freeBytes(folder)) > room.floor) return null;
  return `the disk is nearly full, and its last ${inGigabytes(room.floor)} are kept for the database. Delete what it wrote`;
}

/** The words to put before a command so that the kernel stops what is faster than measuring: a fork bomb, a huge file. */
export function kernelLimits(room: Room, { processes }: ResourceLimits): string[] {
  // The kernel counts threads too. Dash calls that limit -p, and a lower one that is in force already stays.
  const threads = 8 * processes;
  const limit = `ulimit -f ${Math.floor(room.bytes / 512)}; ulimit -u ${threads} || ulimit -p ${threads}`;
  return ["/bin/sh", "-c", `{ ${limit}; } 2>/dev/null; exec "$@"`, "sh"];
}

/** Names the limit behind an error that the kernel gave, if there is one. */
export function limitNote(
  { exitCode, output }: { exitCode: number | null; output: string },
  room: Room,
  limits: ResourceLimits,
): string {
  if (exitCode === 0) return "";
  if (exitCode === 128 + constants.signals.SIGXFSZ || /file too large|file size limit|EFBIG/i.test(output)) {
    return `[A file may take ${inGigabytes(room.bytes)} here, since the disk's last ${inGigabytes(room.floor)} are kept for the database.]`;
  }
  if (!/no space left|ENOSPC/i.test(output)) return "";
  return `[The sandbox's /tmp holds at most ${inGigabytes(limits.tmpBytes)}. Put large files in the workspace.]`;
}
