import { updateSettings } from "@/lib/commands/settings";
import { cancelTask } from "@/lib/commands/tasks";
import { getInsights } from "@/lib/queries/insights";
import { getTask } from "@/lib/queries/tasks";
import { HANDLERS } from "@/worker/rpc/handlers";
import { Billing, finishAll, ledger } from "./support/billing";
import { attempts, call, expect, FAULTS, latch, processTest, steps, test } from "./support/fixtures";
import { fireAndWait, schedule } from "./support/schedules";

const calls = (app) => app.db.modelCall.findMany({ orderBy: { startedAt: "asc" } });
const limits = (model) => model.requests.map((request) => request.body.max_tokens);

test("every try has its row, and the task and Insights agree with their sum", async ({ app, model }) => {
  model.script(attempts(FAULTS.cut, FAULTS.empty, FAULTS.serverError, "Done."));
  const { id } = await app.task("Try");
  await finishAll(app);

  expect(await calls(app)).toMatchObject([
    { status: "cut", estimated: true, outputTokens: 4 },
    { status: "empty", estimated: false, inputTokens: 100 },
    { status: "refused", inputTokens: 0, costUsd: 0 },
    { status: "answered", estimated: false, inputTokens: 100, outputTokens: 20 },
  ]);
  const { tokens } = await ledger(app);
  for (const usage of [(await getTask(app.db, id)).usage, (await getInsights(app.db, { days: 1 })).total])
    expect(usage.input_tokens + usage.output_tokens).toBe(tokens);
});

test("a call is in the ledger before its reply, and its worker corrects the estimate of a cancel", async ({
  app,
  model,
}) => {
  model.script(FAULTS.silent);
  const task = await app.task("Wait");
  await model.arrived();
  expect(await calls(app)).toMatchObject([{ status: "open", outputLimit: 32_768 }]);
  await app.run(cancelTask, { id: task.id });
  await app.eventually(async () => expect(await calls(app)).toMatchObject([{ status: "cancelled", outputTokens: 0 }]));
  expect((await getTask(app.db, task.id)).usage.input_tokens).toBeGreaterThan(model.requests[0].bytes / 5);
});

test("a call that outlasts the time limit is counted", async ({ app, model }) => {
  model.script(FAULTS.silent);
  const task = await app.task("Wait");
  await model.arrived();
  app.clock.advance(31 * 60_000);
  expect((await app.ended(task)).usage.input_tokens).toBeGreaterThan(1000);
  expect(await calls(app)).toMatchObject([{ status: "timed_out" }]);
});

processTest("a call lost in a crash is counted as far as it had streamed", async ({ app, model }) => {
  const bill = new Billing();
  model.script(attempts((request) => bill.answer(request, { tokens: 6000, hold: latch() }), "Done."));
  const worker = await app.startWorker();
  const task = await app.task("Write");
  await expect.poll(async () => (await calls(app))[0]?.outputTokens).toBeGreaterThan(5250);
  await worker.kill();
  await app.db.worker.deleteMany();
  await app.startWorker();
  await app.ended(task);

  const [lost, answered] = await calls(app);
  expect([lost.status, answered.status]).toEqual(["lost", "answered"]);
  expect(Math.abs(lost.outputTokens - 6000)).toBeLessThan(500);
});

test("the model test in Settings is counted, outside the caps", async ({ app }) => {
  await app.run(updateSettings, { daily_tokens: 0 });
  await HANDLERS.testModel({ provider: "compatible", model: "scripted" }, { db: app.db });
  expect(await calls(app)).toMatchObject([{ purpose: "test", status: "answered", capped: false, inputTokens: 100 }]);
  expect((await getInsights(app.db, { days: 1 })).total).toMatchObject({ input_tokens: 100, output_tokens: 20 });
});

test("a long answer comes whole in one request, also under a budget that only just holds it", async ({
  app,
  model,
}) => {
  model.script((request) => new Billing().answer(request, { tokens: 30_000 }));
  const task = await app.ended(await app.task("Write", { token_budget: 35_000 }));
  expect([task.status, task.result.length, model.requests.length]).toEqual(["completed", 119_999, 1]);
});

test("eight tasks run side by side under a cap that holds only three full reservations", async ({ app, model }) => {
  app.setEnv({ BELFRY_CONCURRENCY: "8" });
  await app.run(updateSettings, { daily_tokens: 120_000 });
  const hold = latch();
  model.script({ text: [hold, "Done."] });
  for (let at = 0; at < 8; at++) await app.task(`Task ${at}`);
  await hold.reached(8);
  hold.open();
  await app.idle();
  expect(await app.db.run.count({ where: { status: "completed" } })).toBe(8);
});

test("30 tasks run side by side under the default settings, and none has to wait", async ({ app, model }) => {
  const hold = latch();
  model.script({ text: [hold, "Done."] });
  await Promise.all(Array.from({ length: 30 }, (_, at) => app.task(`Task ${at}`)));
  await hold.reached(30);
  hold.open();
  await app.idle();
  expect(limits(model)).toEqual(Array(30).fill(32_768));
  const marks = (await app.db.run.findMany()).flatMap((run) => run.marks);
  expect(marks).not.toContainEqual(expect.objectContaining({ kind: "retry" }));
});

test("a reply that outgrew only its share is asked for again with more", async ({ app, model }) => {
  await app.run(updateSettings, { daily_tokens: 120_000 });
  const hold = latch();
  model.on("Other", { text: [hold, "Done."] });
  model.on("Write", (request) => {
    hold.open();
    return new Billing().answer(request, { tokens: 20_000 });
  });
  await app.task("Other");
  await hold.reached();
  const task = await app.task("Write");
  await finishAll(app);

  expect(await app.ended(task)).toMatchObject({ status: "completed", steps: 1 });
  expect(limits(model)).toEqual([32_768, expect.toSatisfy((limit) => limit < 11_000), 65_536]);
  expect((await calls(app)).map(({ status }) => status)).toEqual(["answered", "too_short", "answered"]);
});

test("an endless reply ends after its second try, with no cap set", async ({ app, model }) => {
  await app.run(updateSettings, { daily_tokens: null });
  model.script((request) => ({
    text: "More.",
    finish: "length",
    usage: { input: 9, output: request.body.max_tokens },
  }));
  expect(await app.ended(await app.task("Ramble"))).toMatchObject({ status: "failed", result: "More." });
  expect(limits(model)).toEqual([32_768, 65_536]);
});

test("a model with a lower maximum is asked within it, at no cost, and from then on", async ({ app, model }) => {
  const refusal = { status: 400, message: "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]" };
  model.script((request) => (request.body.max_tokens > 8192 ? refusal : "Done."));
  for (const name of ["First", "Second"]) await app.ended(await app.task(name, { model: "compatible/small-output" }));
  expect(limits(model)).toEqual([32_768, 16_384, 8192, 8192]);
  expect(await calls(app)).toMatchObject([{ status: "answered" }, { status: "answered" }]);
});

test("a model that wants max_completion_tokens gets its limit by that name", async ({ app, model }) => {
  const message =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  model.script((request) => (request.body.max_tokens ? { status: 400, message } : "Done."));
  expect((await app.ended(await app.task("Think", { model: "compatible/reasoner" }))).status).toBe("completed");
  expect(model.requests[1].body).toMatchObject({ max_completion_tokens: 32_768 });
});

test("a turn that only a card woke gets the recent part and the card, and the next human turn gets all", async ({
  app,
  model,
}) => {
  app.write("big.txt", "A line of a long file.\n".repeat(1000));
  model.script(steps(call("read", { filePath: "big.txt" }), "I have read it."));
  const chat = await app.say(`The first message. ${"Filler. ".repeat(5000)}`);
  await app.replies(chat);
  for (let turn = 1; turn <= 8; turn++)
    await app.replies(await app.say(`Turn ${turn}. ${"Words. ".repeat(400)}`, chat));
  model.script("Noted.");
  await fireAndWait(
    app,
    await schedule(app, { action: "remind", message: "Stretch", wake: true, conversation_id: chat.id }),
  );
  await app.replies(await app.say("And now?", chat));

  const [woken, asked] = model.requests.slice(-2);
  expect(woken.lastUser).toContain("Stretch");
  expect(woken.raw).toContain("Turn 8.");
  expect(woken.raw).not.toContain("The first message");
  expect(woken.bytes).toBeLessThan(40_000);
  expect(asked.raw).toContain("The first message");
  expect(asked.bytes).toBeGreaterThan(188_000);
});
