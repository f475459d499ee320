import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readIfThere, writePrivate } from "./private-files";
import { birthOf } from "./processes";
import { problem } from "./terminal";

const CONTESTS = 4;
const LEAVING_MS = 45_000;

/** What other commands on this machine need in order to reach a running launcher. */
export interface Address {
  /** On this machine. */
  url: string;
  publicUrl: string | null;
  token: string;
}

interface Holder {
  pid: number;
  birth: string | null;
  /** Null for a backup or a restore. */
  address: Address | null;
}

export interface HomeLock {
  /** The last holder was killed, so its children may still be on their way out. */
  afterCrash: boolean;
  /** Makes the next start wait for this one to end, where it would otherwise be refused. */
  markLeaving(): void;
  release(): void;
}

function claims(home: string): (Holder & { file: string; live: boolean })[] {
  const folder = join(home, "running");
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => /^\d+\.(json|leaving)$/.test(name))
    .flatMap((name) => {
      const file = join(folder, name);
      const text = readIfThere(file);
      if (!text) return [];
      const holder = JSON.parse(text) as Holder;
      return [{ ...holder, file, live: birthOf(holder.pid) === holder.birth }];
    });
}

export function runningLauncher(home: string): (Address & { pid: number }) | null {
  const holder = claims(home).find((claim) => claim.live && claim.address);
  return holder?.address ? { ...holder.address, pid: holder.pid } : null;
}

/**
 * Each contender writes a claim and then looks for others, so two can never both see none. A killed holder's claim is
 * known by its pid and birth, and needs no takeover that two starts could race for.
 */
export async function lockHome(home: string, address: Address | null): Promise<HomeLock> {
  let mine = join(home, "running", `${process.pid}.json`);
  const deadline = Date.now() + LEAVING_MS;
  for (let contest = 1; ;) {
    writePrivate(mine, JSON.stringify({ pid: process.pid, birth: birthOf(process.pid), address } satisfies Holder));
    const others = claims(home).filter((claim) => claim.file !== mine);
    const rival = others.find((claim) => claim.live);
    if (!rival) {
      for (const stale of others) rmSync(stale.file, { force: true });
      return {
        afterCrash: others.length > 0,
        markLeaving() {
          if (existsSync(mine)) renameSync(mine, (mine = mine.replace(/json$/, "leaving")));
        },
        release: () => rmSync(mine, { force: true }),
      };
    }
    rmSync(mine);
    if (rival.file.endsWith(".leaving") ? Date.now() > deadline : contest++ === CONTESTS) throw taken(home, rival);
    await sleep(20 + Math.random() * 100);
  }
}

function taken(home: string, { pid, address }: Holder): Error {
  if (!address) {
    return problem("conflict", "start.homeInUse", { home, pid });
  }
  return problem("conflict", "start.alreadyRunning", { home, pid, url: address.url });
}
