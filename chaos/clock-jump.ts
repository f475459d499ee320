import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Firing } from "@/lib/domain/wire/schedule";
import { ROOT } from "@/scripts/stamp.js";
import { comesTrue, countNotices } from "./episode";
import type { Stack } from "./harm";
import type { Owner } from "./owner";

const JUMP_MS = 30 * 86_400_000;

/** The workers' clock jumps 30 days ahead. It is corrected while one of them is dead and two are running. */
export async function clockJump({ app, workers }: Stack, owner: Owner): Promise<string[]> {
  const file = join(app.home, "clock");
  const setAhead = (ms: number): void => {
    writeFileSync(`${file}.new`, String(ms));
    renameSync(`${file}.new`, file);
  };
  const env = { CHAOS_CLOCK_FILE: file, NODE_OPTIONS: `--import="${join(ROOT, "chaos", "shifted-clock.js")}"` };
  setAhead(0);
  await Promise.all(workers.map((worker) => worker.terminate()));
  workers.splice(0, Infinity, ...(await Promise.all(workers.map(() => app.startWorker(env)))));

  const ticker = await owner.startTicker("skip", "clock");
  const history = (): Promise<Firing[]> => owner.api.all(`/schedules/${ticker}/firings`);
  const completedAfter = async (time: number): Promise<number> =>
    (await history()).filter(
      (row) => row.cause === "clock" && row.task_status === "completed" && Date.parse(row.scheduled_for) > time,
    ).length;
  setAhead(JUMP_MS);
  const jumped = await comesTrue(async () => (await completedAfter(Date.now() + JUMP_MS / 2)) >= 2);
  await workers[0]?.kill();
  setAhead(0);
  const correctedAt = Date.now();
  workers[0] = await app.startWorker(env);
  const inTheFuture = async (): Promise<boolean> => (await history()).some((row) => Date.parse(row.until) > Date.now());
  const resumed = await comesTrue(async () => !(await inTheFuture()) && (await completedAfter(correctedAt)) >= 2);
  await owner.stopTicker(ticker);
  const idle = await comesTrue(async () => (await app.db.run.count({ where: { finishedAt: null } })) === 0);

  const tasks = await app.db.thread.findMany({ where: { scheduleId: ticker } });
  const early = (await history()).filter(({ cause }) => cause === "early").length;
  const cards = await countNotices(owner.api, "clock was ahead");
  console.log(`Clock: ${tasks.length} firings, ${early} of them while it was ahead`);
  const checks: [boolean, string][] = [
    [jumped, "nothing fired while the clock was ahead"],
    [resumed, "the schedule didn't come back to the right time"],
    [idle, "work was left waiting"],
    [new Set(tasks.map((task) => task.scheduledFor?.getTime())).size === tasks.length, "a due time fired twice"],
    [cards === 1, `${cards} cards tell of the correction`],
  ];
  return checks.flatMap(([held, problem]) => (held ? [] : `clock jump: ${problem}`));
}
