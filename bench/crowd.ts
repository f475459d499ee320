import { setTimeout as sleep } from "node:timers/promises";
import type { Task } from "@/lib/domain/wire/task";
import { pssMb } from "./processes";
import { atMost, figure, judge, median, note } from "./report";
import type { Rig } from "./rig";
import { belfryAt, chatTurn, planBatch } from "./subject";

const TASKS = 500;
const STEPS = 5;

export async function crowd({ instance, model }: Rig): Promise<void> {
  await instance.start({ BELFRY_CONCURRENCY: String(TASKS) });
  const { api } = instance;
  const belfry = await belfryAt(api);

  await chatTurn(api, model, "warm-up");

  const { tag, dueAt } = await planBatch(belfry, TASKS, { steps: STEPS, replyMs: 10_000 });
  const progress = { done: false };
  void model
    .arrivals(tag, TASKS * STEPS)
    .then(() => belfry.idle())
    .then(() => (progress.done = true));
  await sleep(dueAt - Date.now());
  const turns: number[] = [];
  let peakMb = 0;
  // From the first instant, so the stampede at the start is among them.
  while (!progress.done) {
    turns.push(await chatTurn(api, model, `turn ${turns.length}`));
    peakMb = Math.max(peakMb, pssMb([belfry.pid]));
    await sleep(1000);
  }

  const completed = (await api.all<Task>("/tasks?status=completed")).length;
  judge(
    `${TASKS} five-step tasks at once, 10 s a reply`,
    completed === TASKS,
    `${completed} completed in ${figure((Date.now() - dueAt) / 1000, " s")}`,
  );
  atMost("The worker's peak memory (PSS)", peakMb, 1000, " MB");
  atMost(`A chat turn to the model, slowest of ${turns.length}`, Math.max(...turns), 500, " ms");
  note("The same, median", figure(median(turns), " ms"));
}
