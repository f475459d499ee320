import { LIMITS } from "@/lib/domain/limits";
import type { Firing, Schedule } from "@/lib/domain/wire/schedule";
import { isLive, type Task } from "@/lib/domain/wire/task";
import { FAULTS, type ScriptedModel } from "@/tests/support/scripted-model";
import { comesTrue, countNotices } from "./episode";
import type { Stack } from "./harm";
import type { Job } from "./jobs";
import type { Owner } from "./owner";

const JOBS = (["task", "task", "firing", "firing"] as const).map((via, at): Job => ({
  name: `outage-${at}`,
  via,
  does: "answer",
  effects: 0,
  asks: false,
}));

/** The provider goes down for longer than the retries last, and every worker is killed meanwhile. */
export async function outage({ app, workers }: Stack, model: ScriptedModel, owner: Owner): Promise<string[]> {
  const { api } = owner;
  // The short wait that it asks for only gets the quick retries over with.
  model.script({ ...FAULTS.overloaded, headers: { "retry-after": "0.2" } });
  const ticker = await owner.startTicker("skip", "outage");
  await Promise.all(JOBS.map((job) => owner.submit(job)));
  const history = (): Promise<Firing[]> => api.all(`/schedules/${ticker}/firings`);
  const replaced = async (): Promise<number> => (await history()).filter(({ outcome }) => outcome === "outage").length;
  await comesTrue(async () => (await replaced()) > 0);
  await Promise.all(workers.map((worker) => worker.kill()));
  workers.splice(0, Infinity, ...(await Promise.all(workers.map(() => app.startWorker()))));
  const outlasted = await comesTrue(async () => (await replaced()) > LIMITS.failuresToPause);

  model.script("Back.");
  const backAt = Date.now();
  const tasks = async (): Promise<Task[]> =>
    (await api.all<Task>("/tasks")).filter((task) => task.task_description.startsWith("outage-"));
  await comesTrue(async () => (await tasks()).every((task) => !isLive(task.status)));
  console.log(`Outage: ${await replaced()} due times replaced, all work done ${Date.now() - backAt} ms after its end`);
  const paused = !(await api.all<Schedule>("/schedules")).find(({ id }) => id === ticker)?.enabled;
  await owner.stopTicker(ticker);

  const problems = outlasted && !paused ? [] : ["outage: the interval schedule didn't wait through it"];
  for (const { name } of JOBS) {
    const ends = (await tasks())
      .filter((task) => task.task_description === name)
      .map((task) => `${task.status} ${task.late}`);
    if (ends.join() !== "completed true")
      problems.push(`outage: ${name} didn't complete once and late: ${ends.join()}`);
  }
  for (const saying of ["is down", "provider is back"]) {
    const count = await countNotices(api, saying);
    if (count !== 1) problems.push(`outage: ${count} cards say "${saying}"`);
  }
  return problems;
}
