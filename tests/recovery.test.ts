import { randomInt } from "node:crypto";
import { decideApproval } from "@/lib/commands/approvals";
import { createSchedule } from "@/lib/commands/schedules";
import { LIMITS } from "@/lib/domain/limits";
import type { Mark } from "@/lib/domain/wire/task";
import type { App } from "./support/app";
import { appendLine, crashAndReplace, declareDead, isRunning } from "./support/crashes";
import { attempts, call, expect, FAULTS, latch, steps, processTest as test } from "./support/fixtures";

const look = (pattern: string) => call("glob", { pattern });
const soon = () => new Date(Date.now() + 1000).toISOString();

async function marksOf(app: App, thread: { id: string }) {
  return ((await app.runOf(thread)).marks as Mark[]).map((mark) => mark.kind);
}

test("a task, a firing and a chat turn killed at step 3 of 6 go on from step 3", async ({ app, model }) => {
  const kinds = ["task", "firing", "chat"];
  for (const kind of kinds) {
    app.write(`${kind}.txt`, "END");
    const third = attempts(FAULTS.silent, look("3"));
    model.on(kind, steps(look("1"), appendLine(`${kind}.txt`, "line"), third, look("4"), look("5"), `${kind} done`));
  }
  const task = await app.task("task");
  await app.run(createSchedule, { name: "Once", message: "firing", at: soon() });
  const chat = await app.say("chat");
  await model.arrived(3, (request) => request.step === 3);

  // Nothing is backdated here: the next worker finds out by the heartbeat alone.
  await (await app.worker()).kill();
  await app.startWorker();

  expect(await app.ended(task)).toMatchObject({ status: "completed", result: "task done", steps: 6 });
  expect(await app.replies(chat)).toEqual(["chat done"]);
  await app.idle();
  expect((await app.cards()).map((card) => card.body).toSorted()).toEqual(["firing done", "task done"]);
  for (const kind of kinds) {
    expect(model.seen(kind).map((request) => request.step)).toEqual([1, 2, 3, 3, 4, 5, 6]);
    expect(app.read(`${kind}.txt`)).toBe("line\nEND");
  }
  expect(await marksOf(app, task)).toEqual(["working", "resumed", "working"]);
});

test("a command in flight at a crash is ended, not run again, and its outcome told as unknown", async ({
  app,
  model,
}) => {
  const sleeps = { boxed: `sleep 600.${randomInt(1e9)}`, open: `sleep 601.${randomInt(1e9)}` };
  const tasks = [];
  for (const [name, sleep] of Object.entries(sleeps)) {
    const command = `echo started >> ${name}.txt; ${sleep} & wait`;
    model.on(
      name,
      steps(call("bash", { command, unsandboxed: name === "open" }), ({ results }) => results.join()),
    );
    tasks.push(await app.task(name));
  }
  await app.until(async () => {
    const asked = await app.db.approval.findMany({ where: { status: "open" } });
    for (const { id } of asked) await app.run(decideApproval, { id, decision: "once" });
    return Object.values(sleeps).every(isRunning);
  });

  await crashAndReplace(app, await app.worker());

  for (const task of tasks) {
    expect(await app.ended(task)).toMatchObject({ status: "completed", result: expect.stringMatching(/unknown/i) });
    expect(app.read(`${task.task_description}.txt`)).toBe("started\n");
  }
  await app.until(() => !Object.values(sleeps).some(isRunning));
});

test("a worker that was frozen, replaced and thawed writes nothing, and then works again", async ({ app, model }) => {
  const [stale, fresh] = [latch(), latch()];
  app.write("log.txt", "END");
  const late = { ...appendLine("log.txt", "stale"), text: [stale] };
  model.on("contested", steps(attempts(late, { ...appendLine("log.txt", "fresh"), text: [fresh] }), "Finished."));
  const task = await app.task("contested");
  const frozen = await app.worker();
  await stale.reached();

  // The whole reply waits in the frozen worker's socket, ahead of any news that its run was taken.
  frozen.freeze();
  stale.open();
  await app.until(() => model.requests[0]?.state === "answered");
  await declareDead(app, frozen);
  const replacement = await app.startWorker();
  await fresh.reached();
  frozen.thaw();
  await app.until(() => app.db.worker.count({ where: { pid: frozen.pid } }));
  fresh.open();

  expect(await app.ended(task)).toMatchObject({ status: "completed", steps: 2 });
  // The provider billed the stale reply too.
  const calls = await app.db.modelCall.findMany({ where: { inputTokens: { gt: 0 } }, orderBy: { startedAt: "asc" } });
  expect(calls.map(({ status }) => status === "lost")).toEqual([true, false, false]);
  await replacement.terminate();
  expect(await app.ended(await app.task("next"))).toMatchObject({ status: "completed" });
  expect(app.read("log.txt")).toBe("fresh\nEND");
  expect(model.seen("contested").map((request) => request.step)).toEqual([1, 1, 2]);
  expect(await app.db.inboxItem.count({ where: { taskId: task.id } })).toBe(1);
});

test("SIGTERM hands work over without waiting to be declared dead", async ({ app, model }) => {
  const resumed = latch();
  model.script(steps(look("1"), attempts(FAULTS.silent, { text: [resumed, "Finished."] })));
  const task = await app.task("long");
  const leaving = await app.worker();
  const inFlight = await model.arrived(2);

  await leaving.terminate();

  expect(leaving.exitCode).toBe(0);
  await model.aborted(inFlight);
  expect(await app.db.worker.count()).toBe(0);
  expect(await app.runOf(task)).toMatchObject({ workerId: null, dueAt: expect.any(Date), crashes: 0, steps: 1 });
  await app.startWorker();
  resumed.open();
  expect(await app.ended(task)).toMatchObject({ status: "completed", result: "Finished.", steps: 2 });
  expect(await marksOf(app, task)).toEqual(["working", "handed_over", "working"]);
});

test("a run that kills every worker ends as crashed with one card, and spares its neighbours", async ({
  app,
  model,
}) => {
  // The neighbours get no reply until one is tried alone, so they are aboard at every crash that they can be.
  const alone = latch();
  let deaths = 0;
  model.on("neighbour", { text: [alone, "Unharmed."] });
  const neighbours = [await app.task("neighbour 1")];
  await alone.reached();
  model.on("killer", FAULTS.silent);
  const killer = await app.task("killer");
  neighbours.push(await app.task("neighbour 2"));
  await alone.reached(2);

  let worker = await app.worker();
  const killerFailed = async () => (await app.runOf(killer)).status === "failed";
  for (;;) {
    await app.until(async () => {
      const tried = await app.db.run.findMany({ where: { status: "running", lane: "suspect" } });
      if (tried.length === 1 && tried[0]?.threadId !== killer.id) alone.open();
      return model.seen("killer").length > deaths || killerFailed();
    });
    if (await killerFailed()) break;
    deaths += 1;
    worker = await crashAndReplace(app, worker);
  }
  alone.open();

  expect(deaths).toBe(LIMITS.crashesPerRun);
  expect(await app.ended(killer)).toMatchObject({ status: "failed", reason: "crashed" });
  for (const task of neighbours)
    expect(await app.ended(task)).toMatchObject({ status: "completed", result: "Unharmed." });
  expect((await app.cards()).filter((card) => card.taskId === killer.id)).toMatchObject([{ reason: "crashed" }]);
});
