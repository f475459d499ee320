import { randomFor } from "@/chaos/random";
import { retryTurn } from "@/lib/commands/conversations";
import { updateSettings } from "@/lib/commands/settings";
import { cancelTask } from "@/lib/commands/tasks";
import { getInsights } from "@/lib/queries/insights";
import { Billing, finishAll, ledger } from "./support/billing";
import { call, expect, latch, test } from "./support/fixtures";

const PRICE = { input: 3, output: 15 };
const prices = { "compatible/scripted": PRICE };
const dollars = ({ input, output }: Billing) => (input * PRICE.input + output * PRICE.output) / 1e6;
const times = (count, start) => Promise.all(Array.from({ length: count }, (_, at) => start(at)));

/** Spend passes the limit by less than 10%, and the ledger is neither short of it nor far above. */
function expectHeld(limit: number, spent: number, counted: number) {
  expect(spent).toBeLessThan(limit * 1.1);
  expect(counted).toBeGreaterThanOrEqual(spent * 0.95);
  expect(counted).toBeLessThanOrEqual(spent * 1.2);
}

test("streams that are cut are counted, and their retries stop at the cap", async ({ app, model }) => {
  await app.run(updateSettings, { daily_tokens: 20_000 });
  const bill = new Billing();
  model.script((request) => bill.answer(request, { tokens: 8000, breaks: "cut" }));
  await times(5, (at) => app.task(`Task ${at}`));
  await finishAll(app);
  expectHeld(20_000, bill.tokens, (await ledger(app)).tokens);
  expect(await app.db.run.count({ where: { reason: "budget" } })).toBe(5);
});

test("tasks cancelled mid-reply are counted, and later ones stop at the cap", async ({ app, model }) => {
  await app.run(updateSettings, { daily_tokens: 20_000 });
  const bill = new Billing();
  model.script((request) => bill.answer(request, { tokens: 8000, hold: latch() }));
  for (let at = 0; at < 10; at++) {
    const task = await app.task(`Task ${at}`);
    const streamed = { run: { threadId: task.id }, status: "open", outputTokens: { gt: 7000 } } as const;
    // A checkpoint sends no hint to wait for.
    await expect
      .poll(async () => (await app.db.modelCall.count({ where: streamed })) || (await app.runOf(task)).finishedAt)
      .toBeTruthy();
    if (!(await app.runOf(task)).finishedAt) await app.run(cancelTask, { id: task.id });
  }
  expectHeld(20_000, bill.tokens, (await ledger(app)).tokens);
  expect(await app.db.modelCall.count({ where: { status: "cancelled" } })).toBeGreaterThan(0);
});

test("30 tasks at once with long replies stay within a dollar", async ({ app, model }) => {
  await app.run(updateSettings, { daily_usd: 1, prices });
  const bill = new Billing();
  model.script((request) => bill.answer(request, { tokens: 32_000 }));
  await times(30, (at) => app.task(`Task ${at}`));
  await finishAll(app);
  expectHeld(1, dollars(bill), (await ledger(app)).usd);
  expect((await getInsights(app.db, { days: 1 })).total.cost_usd).toBeCloseTo(dollars(bill), 6);
});

test.for([false, true])(
  "a long reply ends at its budget (the server ignores the limit: %s)",
  async (ignoresLimit, { app, model }) => {
    const bill = new Billing();
    model.script((request) => bill.answer(request, { tokens: 32_000, ignoresLimit }));
    const task = await app.ended(await app.task("Write", { token_budget: 8000 }));
    expect(task).toMatchObject({ status: "failed", reason: "budget", result: expect.stringContaining("abc abc") });
    expectHeld(8000, bill.tokens, task.usage.input_tokens + task.usage.output_tokens);
  },
);

test("a chat turn that keeps reading stops at its limit, and can be continued", async ({ app, model }) => {
  app.write("big.txt", "A line of the file that the model keeps on reading.\n".repeat(2000));
  const bill = new Billing();
  model.script((request) =>
    bill.answer(request, {
      tokens: 20,
      ...(request.tools.length > 0 && call("read", { filePath: "big.txt", offset: model.requests.length })),
    }),
  );
  const chat = await app.say("Read it");
  expect(await app.runOf(chat, { status: "failed" })).toMatchObject({
    reason: "budget",
    error: expect.stringContaining("500,000"),
  });
  expectHeld(500_000, bill.tokens, (await ledger(app)).tokens);

  model.script("Finished.");
  await app.run(retryTurn, chat);
  expect((await app.replies(chat)).at(-1)).toBe("Finished.");
});

test.for([1, 2, 3, 4])(
  "whatever replies do, spend passes no limit by a tenth (seed %i)",
  async (seed, { app, model }) => {
    const random = randomFor(seed, "overspend");
    const cap = random.between(15_000, 60_000);
    const usd = (cap * PRICE.output) / 2e6;
    await app.run(updateSettings, seed % 2 === 0 ? { daily_tokens: cap } : { daily_usd: usd, prices });
    const budgets = Array.from({ length: random.between(3, 12) }, () =>
      random.pick([null, random.between(6000, 20_000)]),
    );
    const bills = budgets.map(() => new Billing());
    model.script((request) => {
      const turn = randomFor(seed, `${request.prompt} ${request.step} ${request.attempt}`);
      const habit = turn.pick([
        {},
        { breaks: "cut" },
        { breaks: "closed" },
        { ignoresLimit: true },
        call("glob", { pattern: `${request.step}*` }),
      ]);
      return bills[Number(request.prompt)].answer(request, { tokens: turn.pick([50, 3000, 8000, 32_000]), ...habit });
    });
    await times(budgets.length, (at) => app.task(String(at), { token_budget: budgets[at] }));
    await finishAll(app);

    const sum = (of) => bills.reduce((total, bill) => total + of(bill), 0);
    const counted = await ledger(app);
    if (seed % 2 === 0)
      expectHeld(
        cap,
        sum((bill) => bill.tokens),
        counted.tokens,
      );
    else expectHeld(usd, sum(dollars), counted.usd);
    for (const [at, budget] of budgets.entries()) expect(bills[at].tokens).toBeLessThan((budget ?? Infinity) * 1.1);
  },
);
