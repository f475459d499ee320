import { continueTask } from "@/lib/commands/tasks";
import { LIMITS } from "@/lib/domain/limits";
import { isLive } from "@/lib/domain/wire/task";
import { getTask } from "@/lib/queries/tasks";
import { attempts, call, expect, FAULTS, latch, rateLimit, steps, test } from "./support/fixtures";
import type { InProcessApp } from "./support/in-process-app";

/** Waits for a task's end, advancing the clock to each retry. */
function endedInHaste(app: InProcessApp, { id }: { id: string }) {
  return app.until(async () => {
    const task = await getTask(app.db, id);
    if (task.retry_at) app.clock.advanceTo(task.retry_at);
    return isLive(task.status) ? null : task;
  });
}

test("two 429s are waited out as told, and give one card", async ({ app, model }) => {
  const arrivals: number[] = [];
  model.script(() => (arrivals.push(app.clock.now().getTime()) < 3 ? rateLimit(40) : "Through."));

  expect(await endedInHaste(app, await app.task("limited"))).toMatchObject({
    status: "completed",
    result: "Through.",
    steps: 1,
  });

  const [first = 0, second = 0, third = 0] = arrivals;
  expect(Math.min(second - first, third - second)).toBeGreaterThanOrEqual(40_000);
  expect(await app.cards()).toMatchObject([{ body: "Through." }]);
});

test("a 429 holds no slot, and holds back the provider's other runs on every worker", async ({ app, model }) => {
  const first = await app.startWorker({ BELFRY_CONCURRENCY: "1" });
  const hold = latch();
  model.on("limited", async () => {
    await hold.wait();
    return rateLimit(40);
  });
  const limited = await app.task("limited");
  await hold.reached();
  await app.startWorker();
  const refusedAt = app.clock.now().getTime();
  hold.open();
  await app.runOf(limited, { status: "waiting", reason: "retry", workerId: null });

  // The worker that is left was never refused itself.
  await first.stop();
  const waiting = [limited, await app.task("second"), await app.task("third")];
  for (const task of waiting) await app.runOf(task, { reason: "retry" });

  for (const { id } of waiting) {
    const task = await getTask(app.db, id);
    expect(task).toMatchObject({ status: "running", reason: "retry" });
    expect(Date.parse(task.retry_at ?? "")).toBeGreaterThanOrEqual(refusedAt + 40_000);
  }
  expect(model.requests).toHaveLength(1);
});

test("what may pass is tried again, and nothing of the failed try is kept", async ({ app, model }) => {
  await app.set({ modelSilenceSeconds: 2 });
  const { cut, closed, silent, empty, serverError, overloaded } = FAULTS;
  const cutAfterCall = { ...call("write", { filePath: "never.txt", content: "x" }), breaks: "cut" as const };
  const faults = { cut, closed, silent, empty, serverError, overloaded, cutAfterCall, timedOut: { status: 408 } };

  for (const [name, fault] of Object.entries(faults)) {
    model.on(name, attempts(fault, "Whole."));
    const task = await endedInHaste(app, await app.task(name));
    expect({ name, ...task }).toMatchObject({ name, status: "completed", result: "Whole." });
    expect(model.requests.at(-1)?.raw).not.toMatch(/about to|never\.txt/);
  }

  await model.aborted(await model.arrived(1, "silent"));
  expect(() => app.read("never.txt")).toThrow(/ENOENT/);
  expect(await app.cards()).toHaveLength(Object.keys(faults).length);
});

test("what won't pass fails at once with the provider's words, and can be continued", async ({ app, model }) => {
  const faults = [
    [FAULTS.badKey, /Incorrect API key.*Settings/],
    [FAULTS.quota, /exceeded your current quota.*Add credit/],
    [{ status: 400, message: "Unknown parameter" }, /Unknown parameter.*Settings/],
    [{ status: 403, message: "Region not supported" }, /Region not supported.*Settings/],
  ] as const;

  for (const [fault, words] of faults) {
    const name = `refused ${fault.status}`;
    model.on(name, steps({ ...call("glob", { pattern: "*" }), text: "So far, so good." }, fault));
    const task = await app.ended(await app.task(name));
    const error = expect.stringMatching(words);
    expect(task).toMatchObject({ status: "failed", reason: "provider", error, result: "So far, so good." });
    expect(model.seen(name)).toHaveLength(2);
    expect((await app.cards()).filter((card) => card.taskId === task.id)).toMatchObject([{ body: error }]);

    model.on(name, ({ results }) => `Went on with ${results.length} result.`);
    await app.run(continueTask, { id: task.id });
    expect(await app.ended(task)).toMatchObject({ status: "completed", result: "Went on with 1 result." });
  }
});

test("retries run out: a fallback takes over, and without one the task fails", async ({ app, model }) => {
  model.on("empty", FAULTS.empty);
  model.on("cut", FAULTS.cut);
  model.on((request) => request.model === "scripted-spare", steps(call("glob", { pattern: "*" }), "From the spare."));

  expect(await endedInHaste(app, await app.task("empty"))).toMatchObject({ status: "failed", reason: "empty_reply" });
  expect(await endedInHaste(app, await app.task("cut"))).toMatchObject({
    reason: "provider",
    result: "I was about to",
  });
  expect(model.seen("cut")).toHaveLength(LIMITS.providerRetries + 1);

  await app.set({ fallbackModel: "compatible/scripted-spare" });
  expect(await endedInHaste(app, await app.task("cut, with a spare"))).toMatchObject({ result: "From the spare." });
  const tried = model.seen("spare").map((request) => request.model);
  expect(tried).toEqual([...Array(LIMITS.providerRetries + 1).fill("scripted"), "scripted-spare", "scripted-spare"]);
  expect((await app.cards()).map((card) => card.status)).toEqual(["failed", "failed", "completed"]);
});

test("a context-length error compacts the transcript and goes on", async ({ app, model }) => {
  for (const name of ["a", "b", "c"]) app.write(`${name}.txt`, `${name.repeat(79)}\n`.repeat(150));
  const read = (name: string) => call("read", { filePath: `${name}.txt` });
  model.script(steps(read("a"), read("b"), read("c"), FAULTS.tooLong));
  model.on((request) => request.raw.includes("THE GIST"), "Finished.");
  model.on((request) => request.tools.length === 0, "THE GIST of three files.");

  const task = await endedInHaste(app, await app.task("Read three files"));

  expect(task).toMatchObject({ status: "completed", result: "Finished." });
  const [refused, last] = [model.requests[3]!, model.requests.at(-1)!];
  expect(last.bytes).toBeLessThan(refused.bytes - 12_000);
  expect(last.raw).toContain("Read three files");
  expect(await app.db.toolCall.count({ where: { threadId: task.id } })).toBe(3);
});

test("a prompt that no compaction can shrink fails instead of looping", async ({ app, model }) => {
  model.script(FAULTS.tooLong);
  const task = await endedInHaste(app, await app.task("Too much"));
  expect(task).toMatchObject({ status: "failed", reason: "provider", error: expect.stringContaining("context") });
  expect(model.requests.length).toBeLessThanOrEqual(LIMITS.providerRetries + 1);
});

test("the time limit ends a task whose stream never does", async ({ app, model }) => {
  await app.set({ taskTimeoutSeconds: 600 });
  model.script({ text: ["Still going", latch()] });

  const task = await app.task("endless");
  await model.arrived();

  app.clock.advance(600_000);

  expect(await app.ended(task)).toMatchObject({ status: "failed", reason: "timeout" });
  for (const request of model.requests) await model.aborted(request);
  expect(await app.cards()).toMatchObject([{ reason: "timeout" }]);
});
