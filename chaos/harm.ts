import { setTimeout as sleep } from "node:timers/promises";
import type { PrivatePostgres } from "@/cli/postgres";
import { outputOf, signal } from "@/cli/processes";
import { DEAD_AFTER_MS } from "@/lib/db/workers";
import type { Child } from "@/tests/support/child";
import { query } from "@/tests/support/cluster";
import type { ProcessApp } from "@/tests/support/process-app";
import type { Web } from "@/tests/support/web";
import { randomFor } from "./random";

export interface Stack {
  app: ProcessApp;
  web: Web;
  postgres: PrivatePostgres;
  /** The present occupant of each of the three places. */
  workers: Child[];
}

const HARMS = [
  "worker kill",
  "worker kill",
  "worker kill",
  "worker freeze",
  "worker freeze",
  "worker freeze",
  "worker restart",
  "web kill",
  "web freeze",
  "web restart",
  "postgres kill",
  "postgres freeze",
  "postgres restart",
  "postgres backend kill",
] as const;

const AMBUSH_MS = 3000;

export const KINDS_OF_HARM = HARMS.length;
type Harm = (typeof HARMS)[number];

/** Deals out `count` harms, each after a wait for `pace`. Those to different processes overlap. Returns how many of each were done. */
export async function wreak(
  stack: Stack,
  seed: number,
  count: number,
  pace: (at: number) => Promise<void>,
): Promise<Map<Harm, number>> {
  const random = randomFor(seed, "harm");
  const done = new Map<Harm, number>();
  const busy = new Map<string, Promise<void>>();
  for (const [at, harm] of random.deal(HARMS, count).entries()) {
    const place = random.between(0, stack.workers.length - 1);
    // Most freezes outlast the heartbeat, so the worker thaws to find its runs taken.
    const freezeMs = harm === "worker freeze" ? random.between(4000, DEAD_AFTER_MS + 5000) : random.between(500, 7000);
    const target = harm.startsWith("worker") ? `worker ${place}` : harm.replace(/ .*/, "");
    await pace(at);
    const turn = busy.get(target) ?? Promise.resolve();
    busy.set(
      target,
      turn.then(() => inflict(stack, harm, place, freezeMs)),
    );
    done.set(harm, (done.get(harm) ?? 0) + 1);
  }
  await Promise.all(busy.values());
  return done;
}

/** Resolves once the victim is back. */
async function inflict(
  { app, web, postgres, workers }: Stack,
  harm: Harm,
  place: number,
  freezeMs: number,
): Promise<void> {
  const worker = workers[place] as Child;
  const postmaster = postgres.pid() as number;
  if (harm.startsWith("worker")) await caughtAtWork(app, worker);
  switch (harm) {
    case "worker kill":
    case "worker restart":
      await (harm === "worker kill" ? worker.kill() : worker.terminate());
      workers[place] = await app.startWorker();
      return;
    case "web kill":
    case "web restart":
      await (harm === "web kill" ? web.process.kill() : web.process.terminate());
      return web.start();
    case "worker freeze":
      return freeze([worker.pid], freezeMs);
    case "web freeze":
      return freeze([web.process.pid], freezeMs);
    case "postgres freeze":
      return freeze([postmaster, ...childrenOf(postmaster)], freezeMs);
    case "postgres kill":
    case "postgres restart":
      signal(postmaster, harm === "postgres kill" ? "SIGKILL" : "SIGINT");
      return void (await app.until(() => postgres.pid() !== postmaster));
    case "postgres backend kill": {
      // As the kernel does when memory runs out. Postgres then drops every session and replays its log.
      const oldest = `SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend' ORDER BY backend_start LIMIT 1`;
      const { pid } = await app.until(async () => (await query<{ pid: number }>(postgres.url, oldest))[0]);
      signal(pid, "SIGKILL");
      await app.until(async () => !childrenOf(postmaster).includes(pid) && (await query(postgres.url, "SELECT 1")));
    }
  }
}

/** Harm to an idle worker proves little, so it is given a moment to take up a run. */
async function caughtAtWork(app: ProcessApp, { pid }: Child): Promise<void> {
  const latest = Date.now() + AMBUSH_MS;
  const held = `SELECT FROM "Run" r JOIN "Worker" w ON w.id = r."workerId" WHERE w.pid = ${pid}`;
  await app.until(async () => Date.now() > latest || app.db.$executeRawUnsafe(held));
}

function childrenOf(pid: number): number[] {
  return (outputOf("pgrep", "-P", String(pid)) ?? "").split("\n").filter(Boolean).map(Number);
}

async function freeze(pids: number[], ms: number): Promise<void> {
  const thaw = (): void => pids.forEach((pid) => signal(pid, "SIGCONT"));
  process.once("exit", thaw);
  for (const pid of pids) signal(pid, "SIGSTOP");
  await sleep(ms);
  thaw();
  process.off("exit", thaw);
}
