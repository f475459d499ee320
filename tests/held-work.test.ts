import { updateSchedule } from "@/lib/commands/schedules";
import { updateSettings } from "@/lib/commands/settings";
import { continueTask } from "@/lib/commands/tasks";
import { listFirings } from "@/lib/queries/firings";
import { getInsights } from "@/lib/queries/insights";
import { getStatus } from "@/lib/queries/overview";
import { getSchedule } from "@/lib/queries/schedules";
import { Billing } from "./support/billing";
import { expect, test } from "./support/fixtures";
import { fireAndWait, history, HOUR, makeDue, schedule } from "./support/schedules";

const ONCE = { every_seconds: null, at: "2127-01-01T00:00:00Z" };
const bodies = async (app, count = 0) => (await app.cards(count)).map((card) => card.body);

test("a task too large for the rest of the cap stops only itself", async ({ app, model }) => {
  await app.run(updateSettings, { daily_tokens: 30_000 });
  model.on("Spend", { text: "Spent.", usage: { input: 19_800, output: 10 } });
  await app.ended(await app.task("Spend"));
  const large = await app.ended(await app.task("Large. ".repeat(10_000)));
  expect(large).toMatchObject({ reason: "budget", error: expect.stringContaining("66% used") });

  const job = await schedule(app);
  await fireAndWait(app, job);
  expect(await history(app, job)).toEqual(["ran"]);
  expect(await getStatus(app.db)).toMatchObject({ cap_reached: false, held_schedules: 0 });
});

test("a schedule whose first call doesn't fit is shown as held, starts no more tasks, and hasn't failed", async ({
  app,
  model,
}) => {
  await app.run(updateSettings, { daily_tokens: 20_000 });
  model.script({ text: "Spent.", usage: { input: 18_790, output: 10 } });
  const job = await schedule(app);
  for (let firing = 1; firing <= 7; firing++) await fireAndWait(app, job);

  expect(await history(app, job)).toEqual(["ran", "capped", "capped×5"]);
  expect(await app.db.run.count()).toBe(2);
  expect(await getSchedule(app.db, job.id)).toMatchObject({ enabled: true, held: true, last_status: "completed" });
  expect(await getStatus(app.db)).toMatchObject({ cap_reached: false, held_schedules: 1 });
  expect((await bodies(app))[1]).toContain("94% used");
  await app.run(updateSettings, { daily_tokens: 50_000 });
  expect(await getStatus(app.db)).toMatchObject({ held_schedules: 0 });
});

test("replies that the cap cuts are no failures of their schedule", async ({ app, model }) => {
  await app.run(updateSettings, { daily_tokens: 10_000 });
  model.script((request) => new Billing().answer(request, { tokens: 20_000 }));
  const job = await schedule(app);
  await fireAndWait(app, job);
  expect(await history(app, job)).toEqual(["capped"]);
  const [task] = await app.db.thread.findMany({ where: { scheduleId: job.id } });
  await app.ended(await app.run(continueTask, { id: task.id }));
  expect(await app.db.schedule.findMany()).toMatchObject([{ failures: 0, lastStatus: null }]);
  expect((await getInsights(app.db, { days: 1 })).schedules).toMatchObject([{ failed: 0, success_rate: null }]);

  model.script("Done.");
  await app.run(updateSettings, { daily_tokens: 50_000 });
  await app.eventually(async () => expect(await history(app, job)).toEqual(["capped", "ran"]));
});

test("raising the cap makes up for a held due time once, late and on the beat", async ({ app }) => {
  await app.run(updateSettings, { daily_tokens: 0 });
  const daily = { every_seconds: 86_400 };
  const [job, skips, paused] = [
    await schedule(app, daily),
    await schedule(app, { ...daily, missed: "skip" }),
    await schedule(app, daily),
  ];
  const due = new Date(app.db.clock.now().getTime() - HOUR);
  await makeDue(app, job, due);
  for (const other of [skips, paused]) await makeDue(app, other);
  for (const enabled of [false, true]) await app.run(updateSchedule, { id: paused.id, enabled });

  await app.run(updateSettings, { daily_tokens: 50_000 });
  await app.cards(2);
  expect((await listFirings(app.db, job.id, { limit: 5 })).items).toMatchObject([
    { outcome: "ran", late: true },
    { outcome: "capped", count: 1 },
  ]);
  expect(Date.parse((await getSchedule(app.db, job.id)).next_run_at)).toBeCloseTo(due.getTime() + 24 * HOUR, -1);
  for (const other of [skips, paused]) expect(await history(app, other)).toEqual(["capped"]);
});

test("a new day makes up for a held weekly job, but not for one that runs that day anyway", async ({ app }) => {
  const toHour = (hours) => app.clock.advance(hours * HOUR + 24 * HOUR - (app.db.clock.now().getTime() % (24 * HOUR)));
  await app.run(updateSettings, { daily_tokens: 10_000 });
  toHour(9);
  const [daily, weekly] = [
    await schedule(app, { every_seconds: 86_400 }),
    await schedule(app, { every_seconds: 604_800 }),
  ];
  const day = app.db.clock.now().toISOString().slice(0, 10);
  await app.db.tally.create({ data: { day, dimension: "type", key: "general", inputTokens: 10_000 } });
  app.waived = ["the tally equals the runs' sums"];
  for (const job of [daily, weekly]) await makeDue(app, job);

  toHour(0);
  await app.cards(2);
  expect([await history(app, daily), await history(app, weekly)]).toEqual([["capped"], ["capped", "ran"]]);
});

test("raising the cap runs a held one-shot at once, and going back to the old cap gives a card again", async ({
  app,
}) => {
  await app.run(updateSettings, { daily_tokens: 0 });
  const [job, once] = [await schedule(app), await schedule(app, ONCE)];
  await fireAndWait(app, once);
  expect(await getStatus(app.db)).toMatchObject({ cap_reached: true, held_schedules: 1 });

  await app.run(updateSettings, { daily_tokens: 50_000 });
  await app.cards(2);
  await app.run(updateSettings, { daily_tokens: 0 });
  await fireAndWait(app, job);
  const reached = expect.stringContaining("cap of 0 tokens is reached");
  expect(await bodies(app)).toEqual([reached, "Done.", reached]);
  expect(await history(app, once)).toEqual(["capped", "ran"]);
});

test("a cap raised in the environment frees held work when a worker starts", async ({ app }) => {
  app.setEnv({ BELFRY_DAILY_TOKENS: "0" });
  await fireAndWait(app, await schedule(app, ONCE));
  await (await app.worker()).stop();
  app.setEnv({ BELFRY_DAILY_TOKENS: "50000" });
  await app.startWorker();
  expect((await bodies(app, 2))[1]).toBe("Done.");
});

test("under a dollar cap a hosted model of unknown price waits for a price, and a model of one's own doesn't", async ({
  app,
  model,
}) => {
  await app.run(updateSettings, {
    daily_usd: 0.0004,
    providers: { openai: { api_key: "sk-none", base_url: model.url } },
  });
  const once = await schedule(app, { ...ONCE, model: "openai/brand-new" });
  await fireAndWait(app, once);
  expect(await app.cards()).toMatchObject([{ reason: "no_price", body: expect.stringContaining("openai/brand-new") }]);
  expect(await app.db.modelCall.count()).toBe(0);

  // A price frees it, and the next thing in its way is the cap itself.
  await app.run(updateSettings, { prices: { "openai/brand-new": { input: 100, output: 100 } } });
  expect((await bodies(app, 2))[1]).toContain("cap of $0.0004");
  await app.run(updateSchedule, { id: once.id, model: "compatible/scripted" });
  expect((await bodies(app, 3))[2]).toBe("Done.");
});
