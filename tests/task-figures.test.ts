import { parse } from "csv-parse/sync";
import { updateSettings } from "@/lib/commands/settings";
import { cancelTask, cancelTasks, continueTask, messageTask } from "@/lib/commands/tasks";
import { COUNTED_LISTS } from "@/lib/domain/counted-lists";
import { getTaskCounts } from "@/lib/queries/overview";
import { getTaskMatches } from "@/lib/queries/task-filter";
import { getTask, listTasks } from "@/lib/queries/tasks";
import { tasksCsv } from "@/lib/queries/tasks-csv";
import { getTrace } from "@/lib/queries/trace";
import type { App } from "./support/app";
import { call, expect, FAULTS, inOrder, latch, test } from "./support/fixtures";

const delegate = (prompt: string, more = {}) => call("task", { subagent_type: "general", prompt, ...more });

async function exported(app: App, filter: Parameters<typeof tasksCsv>[1]) {
  let text = "";
  for await (const page of tasksCsv(app.db, filter)) text += page;
  return parse<Record<string, string>>(text, { bom: true, columns: true });
}

test("after a follow-up, a task and its export total all runs, and the first result is kept", async ({
  app,
  model,
}) => {
  await app.run(updateSettings, { prices: { "compatible/scripted": { input: 10, output: 100 } } });
  await app.set({ delegationDepth: 3 });
  model.on("Child", "Part.");
  model.on("Parent", inOrder(delegate("Child"), "The walrus report.", "You are welcome."));
  const { id } = await app.ended(await app.task("Parent"));
  app.clock.advance(1_800_000);
  const task = await app.ended(await app.run(messageTask, { id, text: "Thanks" }));

  expect(task).toMatchObject({ steps: 1, total_steps: 3, working_since: null, usage: { input_tokens: 400 } });
  const { _sum: worked } = await app.db.run.aggregate({ where: { threadId: id }, _sum: { workedMs: true } });
  expect(task.seconds).toBe(Number(worked.workedMs) / 1000);
  expect(await exported(app, { q: "walrus" })).toMatchObject([
    {
      task_id: id,
      steps: "3",
      seconds: String(task.seconds),
      input_tokens: "300",
      cost_usd: "0.009",
      tokens_with_subagents: "480",
      cost_usd_with_subagents: "0.012",
    },
  ]);
  const { runs } = await getTrace(app.db, id);
  expect(runs.map(({ result }) => result)).toEqual(["The walrus report.", "You are welcome."]);
});

test("each count is the length of the list that it opens", async ({ app, model }) => {
  const hold = latch();
  model.on("Mended", ({ lastUser }) => (lastUser.includes("Go on") ? "Done." : FAULTS.badKey));
  model.on("Broken", FAULTS.badKey);
  model.on("Busy", { text: [hold, "Done."] });
  model.on("Asks", call("ask_user", { question: "Which?" }));
  await app.ended(await app.task("Broken yesterday"));
  app.clock.advance(86_400_000);
  await app.ended(await app.task("Broken today"));
  const mended = await app.ended(await app.task("Mended"));
  await app.ended(await app.run(continueTask, { id: mended.id }));
  await app.ended(await app.task("Stretch", { action: "remind" }));
  const [busy, asks] = [await app.task("Busy"), await app.task("Asks")];
  await hold.reached();
  await app.runOf(asks, { status: "waiting" });

  const labels = async (filter: object) => (await listTasks(app.db, filter)).items.map(({ label }) => label);
  expect(await Promise.all(Object.values(COUNTED_LISTS).map(labels))).toEqual([["Busy"], ["Asks"], ["Broken today"]]);
  expect(await getTaskCounts(app.db)).toMatchObject({ running: 1, waiting: 1, failed_today: 1 });
  expect(await getTaskMatches(app.db, { subagent_type: "general" })).toEqual({
    count: 5,
    unfinished_ids: [busy.id, asks.id].sort(),
  });
  expect(await labels({ action: "remind" })).toEqual(["Stretch"]);
  hold.open();
});

test("a cancelled parent says which subagents go on, and stopping them all leaves none", async ({ app, model }) => {
  const holds = [latch(), latch(), latch()];
  model.on("Leaf", { text: [holds[0], "x"] });
  model.on("Child", inOrder(delegate("Leaf", { background: true }), { text: [holds[1], "x"] }));
  model.on("Parent", inOrder(delegate("Child", { background: true }), { text: [holds[2], "x"] }));
  await app.set({ delegationDepth: 3 });
  const { id } = await app.task("Parent");
  await Promise.all(holds.map((hold) => hold.reached()));

  const { cancelled, live_descendant_ids } = await app.run(cancelTasks, { ids: [id] });
  const below = await Promise.all(live_descendant_ids.map((child) => getTask(app.db, child)));
  expect([cancelled, below.map((task) => task.task_description)]).toEqual([1, ["Child", "Leaf"]]);
  expect(await getTask(app.db, id)).toMatchObject({ status: "cancelled", live_descendants: 2 });

  expect(await app.run(cancelTask, { id, descendants: true })).toMatchObject({ live_descendants: 0 });
  expect((await listTasks(app.db, { status: "cancelled" })).items).toHaveLength(3);
  expect(await app.cards()).toEqual([]);
});
