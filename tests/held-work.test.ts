import { updateSchedule } from "@/lib/commands/schedules";
import { updateSettings } from "@/lib/commands/settings";
import { getStatus } from "@/lib/queries/overview";
import { getSchedule } from "@/lib/queries/schedules";
import { Billing } from "./support/billing";
import { expect, test } from "./support/fixtures";
import { fireAndWait, history, schedule } from "./support/schedules";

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

  expect(await history(app, job)).toEqual(["ran", "capped×6"]);
  expect(await app.db.run.count()).toBe(2);
  expect(await getSchedule(app.db, job.id)).toMatchObject({ enabled: true, held: true, last_status: "completed" });
  expect(await getStatus(app.db)).toMatchObject({ held_schedules: 1 });
  await app.run(updateSettings, { daily_tokens: 50_000 });
  expect(await getStatus(app.db)).toMatchObject({ held_schedules: 0 });
});

test("replies that the cap cuts are no failures of their schedule", async ({ app, model }) => {
  await app.run(updateSettings, { daily_tokens: 10_000 });
  model.script((request) => new Billing().answer(request, { tokens: 20_000 }));
  const job = await schedule(app);
  await fireAndWait(app, job);
  expect(await history(app, job)).toEqual(["capped"]);
  expect(await app.db.schedule.findMany()).toMatchObject([{ failures: 0, lastStatus: null }]);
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
