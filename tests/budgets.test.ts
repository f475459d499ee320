import { decideApproval } from "@/lib/commands/approvals";
import { createConversation } from "@/lib/commands/conversations";
import { runSchedule } from "@/lib/commands/schedules";
import { updateSettings } from "@/lib/commands/settings";
import { continueTask } from "@/lib/commands/tasks";
import { getSchedule } from "@/lib/queries/schedules";
import { call, expect, latch, steps, processTest, test, together } from "./support/fixtures";
import { fireAndWait, history, HOUR, schedule } from "./support/schedules";

/** Reports what a real provider would count. */
const honest = (request, answer) => ({ ...answer, usage: { input: Math.round(request.bytes / 4), output: 50 } });
const searching = (request) =>
  honest(request, { text: "Partial findings.", ...call("glob", { pattern: `${request.step}*` }) });

processTest("five children on two workers stop within their parent's budget, with one card", async ({ app, model }) => {
  await Promise.all([app.startWorker(), app.startWorker()]);
  const children = [1, 2, 3, 4, 5].map((n) => call("task", { subagent_type: "general", prompt: `Child ${n}` }));
  model.on("Child", searching);
  model.on(
    "Parent",
    steps((request) => honest(request, { text: "Asking five.", ...together(...children) }), "All done."),
  );
  const parent = await app.ended(
    await app.run(runSchedule, await schedule(app, { message: "Parent", token_budget: 20_000 })),
  );

  expect(parent).toMatchObject({ status: "failed", reason: "budget", result: "Asking five." });
  const spent = parent.usage.input_tokens + parent.usage.output_tokens;
  expect(spent).toBeLessThanOrEqual(20_000);
  expect(spent).toBeGreaterThan(15_000);
  expect(await app.cards()).toHaveLength(1);
});

test("a call in flight counts against the cap until it is known what it cost", async ({ app, model }) => {
  await app.run(updateSettings, { daily_tokens: 12_000 });
  const hold = latch();
  model.on("First", { text: [hold, "Done."] });
  await app.task("First");
  await hold.reached();
  const second = await app.task("Second");
  expect((await app.runOf(second, { reason: "retry" })).marks.at(-1)).toMatchObject({
    detail: expect.stringContaining("budget"),
    detail_zh: expect.stringContaining("预算"),
  });
  expect(model.requests).toHaveLength(1);
  hold.open();
  expect((await app.ended(second)).status).toBe("completed");
});

test("a task stopped by its budget keeps its partial result, and continuing grants the budget again", async ({
  app,
  model,
}) => {
  model.script((request) => (request.lastUser.startsWith("Go on") ? "Finished." : searching(request)));
  const task = await app.ended(await app.task("Search", { token_budget: 10_000 }));
  expect(task).toMatchObject({ reason: "budget", result: "Partial findings." });
  await app.run(continueTask, { id: task.id });
  expect((await app.ended(task)).status).toBe("completed");
});

test("a daily cap gives one card; firings are capped and no failure, while reminders and chat go on", async ({
  app,
  model,
}) => {
  await app.run(updateSettings, { daily_usd: 1, prices: { "compatible/scripted": { input: 1, output: 1 } } });
  model.on("Do the job", { text: "Expensive.", usage: { input: 1_000_000, output: 10 } });
  const job = await schedule(app);
  const once = await schedule(app, { every_seconds: null, at: "2127-01-01T00:00:00Z" });
  const reminder = await schedule(app, { action: "remind", message: "Stretch" });
  for (const due of [job, job, job, job, job, job, job, once, reminder]) await fireAndWait(app, due);

  expect((await app.cards()).map((card) => card.body)).toEqual([
    "Expensive.",
    expect.stringContaining("cap of $1"),
    "Stretch",
  ]);
  expect(await history(app, job)).toEqual(["ran", "capped×6"]);
  expect(await app.db.schedule.findUnique({ where: { id: job.id } })).toMatchObject({ state: "active", failures: 0 });
  expect((await getSchedule(app.db, once.id)).next_run_at).toMatch(/T00:00:00/);
  expect(await app.replies(await app.say("Hello"))).toEqual(["Done."]);

  // The next day starts from nothing.
  model.on("Do the job", "Cheap.");
  app.clock.advance(24 * HOUR);
  await app.until(async () => (await history(app, once)).at(-1) === "ran");
  await app.idle();
  expect((await history(app, job)).at(-1)).toBe("ran");
  expect(model.seen("Do the job")).toHaveLength(3);
});

test("firings of different conversations that reach the cap together give one card, and none crashes", async ({
  app,
}) => {
  await app.run(updateSettings, { daily_tokens: 100 });
  for (let n = 1; n <= 12; n++) await schedule(app, { conversation_id: (await app.run(createConversation, {})).id });
  const due = new Date();
  await app.db.schedule.updateMany({ data: { nextFireAt: due, nextCheckAt: due } });

  await app.until(async () => (await app.db.firing.count({ where: { outcome: "capped" } })) === 12);
  expect(await app.cards()).toMatchObject([{ reason: "budget" }]);
  expect(await app.db.run.count({ where: { crashes: { gt: 0 } } })).toBe(0);
});

test("the cap's card still comes when a firing's background child reaches the cap first", async ({ app, model }) => {
  await app.run(updateSettings, { daily_tokens: 50_000 });
  // The question keeps the parent live until its child has ended.
  const calls = together(
    call("start_background_task", { task_description: "Child" }),
    call("bash", { command: "true", unsandboxed: true }),
  );
  model.on("Parent", { ...calls, usage: { input: 60_000, output: 10 } });
  const parent = await app.run(runSchedule, await schedule(app, { message: "Parent" }));
  await app.until(() => app.db.run.count({ where: { reason: "budget" } }));
  const { id } = await app.until(() => app.db.approval.findFirst());
  await app.run(decideApproval, { id, decision: "deny" });

  expect(await app.ended(parent)).toMatchObject({ reason: "budget" });
  expect(await app.cards()).toMatchObject([{ kind: "approval" }, { taskId: parent.id, reason: "budget" }]);
});

test("turns that only a card woke count towards the daily cap, and stop at it", async ({ app, model }) => {
  await app.run(updateSettings, { daily_tokens: 20_000 });
  model.script({ text: "Noted.", usage: { input: 18_000, output: 10 } });
  const reminder = await schedule(app, { action: "remind", wake: true });
  for (let firing = 1; firing <= 3; firing++) await fireAndWait(app, reminder);

  const inbox = { id: reminder.conversation_id };
  expect(model.requests).toHaveLength(1);
  expect(await app.runOf(inbox)).toMatchObject({ status: "failed", reason: "budget" });
  expect(await app.replies(await app.say("Hello", inbox))).toEqual(["Noted.", "Noted."]);
});
