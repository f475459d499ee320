import { readdirSync, readFileSync } from "node:fs";
import { readIfThere } from "@/cli/private-files";

// From /proc, so the bench needs Linux.

const MS_PER_TICK = 10;

function statOf(pid: number): number[] {
  const stat = readIfThere(`/proc/${pid}/stat`) ?? "";
  return stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .map(Number);
}

/** A process and all below it. */
export function treeOf(root: number): number[] {
  const parents = readdirSync("/proc")
    .map(Number)
    .filter(Boolean)
    .map((pid) => ({ pid, parent: statOf(pid)[1] }));
  const below = (pid: number): number[] => [
    pid,
    ...parents.filter(({ parent }) => parent === pid).flatMap((child) => below(child.pid)),
  ];
  return below(root);
}

/** User and system time, that of children which have ended included. */
export function cpuMs(pids: number[]): number {
  return pids.flatMap((pid) => statOf(pid).slice(11, 15)).reduce((sum, ticks) => sum + ticks * MS_PER_TICK, 0);
}

/** Proportional set size: shared pages are counted once across the processes. */
export function pssMb(pids: number[]): number {
  const kb = pids.map((pid) => Number(/^Pss:\s+(\d+)/m.exec(readIfThere(`/proc/${pid}/smaps_rollup`) ?? "")?.[1] ?? 0));
  return (kb.reduce((sum, each) => sum + each, 0) * 1024) / 1e6;
}

/** Of all cores' ticks so far, those that a virtual machine's host gave to others. */
export function stolenTicks(): { stolen: number; all: number } {
  const ticks = readFileSync("/proc/stat", "utf8").split(/\s+/).slice(1, 9).map(Number);
  return { stolen: ticks[7] ?? 0, all: ticks.reduce((sum, each) => sum + each) };
}
