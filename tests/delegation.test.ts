import { stopTurn } from "@/lib/commands/conversations";
import { runSchedule } from "@/lib/commands/schedules";
import { updateSettings } from "@/lib/commands/settings";
import { backgroundTask, cancelTask, setAdoption } from "@/lib/commands/tasks";
import { getTask, listTasks } from "@/lib/queries/tasks";
import { isRunning } from "./support/crashes";
import { call, expect, FAULTS, inOrder, latch, steps, test, together } from "./support/fixtures";
import { schedule } from "./support/schedules";

const delegate = (prompt, more = {}) => call("task", { subagent_type: "general", prompt, ...more });
const idIn = (result) => /(?:task|job)_id: (\w+)/.exec(result)![1];

async function scheduledRun(app, message) {
  return app.run(runSchedule, await schedule(app, { message }));
}

test("five subagents are at the model at once, see nothing of the parent, and answer in call order", async ({
  app,
  model,
}) => {
  const holds = [0, 1, 2, 3, 4].map(() => latch());
  model.on("Part", ({ prompt }) => ({ text: [holds[Number(prompt.at(-1))], `Answer ${prompt.at(-1)}`] }));
  model.on("the secret plan", steps(together(...holds.map((_, n) => delegate(`Part ${n}`))), "Summed up."));
  const chat = await app.say("Here is the secret plan");
  await Promise.all(holds.map((hold) => hold.reached()));
  expect(await app.runOf(chat, { status: "waiting" })).toMatchObject({ reason: "subagents", workerId: null });
  for (const hold of holds.toReversed()) hold.open();

  expect(await app.replies(chat)).toEqual(["Summed up."]);
  expect(model.seen("Part").filter((request) => request.raw.includes("secret plan"))).toEqual([]);
  expect(model.requests.at(-1)?.results.map((result) => /Answer (\d)/.exec(result)?.[1])).toEqual([
    "0",
    "1",
    "2",
    "3",
    "4",
  ]);
  expect(await app.cards()).toEqual([]);
});

test("fan-out works with one slot, and a parent's totals include its children's", async ({ app, model }) => {
  await app.startWorker({ BELFRY_CONCURRENCY: "1" });
  await app.run(updateSettings, { prices: { "compatible/scripted": { input: 10, output: 100 } } });
  model.on("Child 3", FAULTS.badKey);
  model.on("Parent", steps(together(delegate("Child 1"), delegate("Child 2"), delegate("Child 3")), "Two of three."));
  const parent = await app.ended(await scheduledRun(app, "Parent"));

  expect(parent).toMatchObject({
    status: "completed",
    usage: { input_tokens: 400, output_tokens: 80, cost_usd: expect.closeTo(0.012) },
  });
  expect(model.requests.at(-1)?.results[2]).toMatch(/task_id: \w+\nstatus: failed \(provider\)/);
  expect((await listTasks(app.db, { parent_id: parent.id })).items).toHaveLength(3);
});

test("task_id continues a subagent with its history; an invented or foreign id starts nothing", async ({
  app,
  model,
}) => {
  const foreign = await app.ended(await app.task("Elsewhere"));
  model.on("Remember 7", inOrder("Noted.", "It was 7."));
  model.on(
    "Ask twice",
    steps(
      delegate("Remember 7"),
      ({ results }) => delegate("Which number?", { task_id: idIn(results[0]) }),
      together(
        delegate("x", { task_id: "made-up" }),
        delegate("x", { task_id: foreign.id }),
        call("task", { prompt: "x" }),
        delegate("x", { subagent_type: "wizard" }),
      ),
      "Done.",
    ),
  );
  await app.replies(await app.say("Ask twice"));

  const [first, second, invented, other, untyped, unknown] = model.requests.at(-1)!.results;
  expect(idIn(second)).toBe(idIn(first));
  expect(second).toContain("It was 7.");
  expect(model.seen("Remember 7")[1].userTexts).toEqual(["Remember 7", "Which number?"]);
  for (const refusal of [invented, other]) expect(refusal).toContain("Leave task_id out");
  expect(untyped).toContain("subagent_type is required");
  expect(unknown).toContain("general, explore, task-runner");
  expect(await app.db.thread.count({ where: { kind: "task" } })).toBe(2);
});

test("depth is bounded, explore can't write, and a custom type has its own prompt, model and steps", async ({
  app,
  model,
}) => {
  app.write(
    ".belfry/agents/critic.md",
    "---\ndescription: Finds faults\nmodel: compatible/small\nsteps: 3\ntools: read\n---\nBe harsh.",
  );
  model.on(
    "Recurse",
    steps(delegate("Recurse"), ({ results }) => results[0]),
  );
  model.on(
    "Look",
    steps(call("write", { filePath: "x.txt", content: "x" }), ({ results }) => results[0]),
  );
  model.on(
    "Start",
    steps(
      together(
        delegate("Recurse"),
        delegate("Look", { subagent_type: "explore" }),
        delegate("Judge", { subagent_type: "critic" }),
      ),
      "Done.",
    ),
  );
  await app.replies(await app.say("Start"));

  const { results, body } = model.requests.at(-1)!;
  expect(results[0]).toContain('You have no tool named "task"');
  expect(results[1]).toContain('You have no tool named "write"');
  expect(body.tools?.find((tool) => tool.function.name === "task")?.function.description).toContain(
    "- critic: Finds faults",
  );
  expect(model.seen("Judge")[0]).toMatchObject({
    model: "small",
    tools: ["read", "report_failure", "ask_user"],
    system: expect.stringContaining("Be harsh."),
  });
  expect((await getTask(app.db, idIn(results[2]))).max_steps).toBe(3);

  await app.set({ delegationDepth: 2 });
  await app.ended(await app.task("Recurse"));
  expect((await app.db.thread.aggregate({ _max: { depth: true } }))._max.depth).toBe(2);
});

test("a foreground subagent moved to the background frees its parent, and its card wakes it", async ({
  app,
  model,
}) => {
  const hold = latch();
  model.on("Child", { text: [hold, "Child's answer"] });
  model.on("Start", inOrder(delegate("Child"), "It goes on.", "It is in."));
  const chat = await app.say("Start");
  await hold.reached();
  const [child] = (await listTasks(app.db, {})).items;
  expect(child.background).toBe(false);
  await app.run(backgroundTask, child);
  expect(await app.replies(chat)).toEqual(["It goes on."]);
  hold.open();

  expect(await app.cards(1)).toMatchObject([{ body: "Child's answer", wake: true }]);
  expect(await app.replies(chat)).toEqual(["It goes on.", "It is in."]);
});

test("a background child reports to its parent while that is live, and else to the conversation", async ({
  app,
  model,
}) => {
  const [early, late] = [latch(), latch()];
  model.on("Early", { text: [early, "Early answer"] });
  model.on("Late", { text: [late, "Late answer"] });
  model.on(
    "Parent",
    inOrder(
      together(delegate("Early", { background: true }), delegate("Late", { background: true })),
      async ({ results }) => (early.open(), await app.ended({ id: idIn(results[0]) }), "Nothing yet."),
      ({ lastUser }) => (lastUser.includes("Early answer") ? "Heard from one." : "Heard nothing."),
    ),
  );
  const parent = await app.ended(await scheduledRun(app, "Parent"));
  late.open();
  expect((await app.cards(2)).map(({ body, wake }) => [body, wake])).toEqual([
    ["Heard from one.", false],
    ["Late answer", false],
  ]);
  expect(await app.db.run.count({ where: { threadId: parent.id } })).toBe(1);
});

test("cancelling a parent ends its child's model call, shell and the shell's own children", async ({ app, model }) => {
  await app.db.grant.create({
    data: {
      id: "g",
      scopeId: (await schedule(app, { message: "Parent" })).id,
      tool: "bash",
      subject: "sleep 31415 & wait",
    },
  });
  const hold = latch();
  model.on("Thinker", { text: [hold, "x"] });
  model.on("Sleeper", call("bash", { command: "sleep 31415 & wait" }));
  model.on("Parent", together(delegate("Thinker"), delegate("Sleeper")));
  const parent = await app.run(runSchedule, await app.db.schedule.findFirstOrThrow());
  await hold.reached();
  await expect.poll(() => isRunning("sleep 31415")).toBe(true);

  await app.run(cancelTask, { id: parent.id });
  expect((await listTasks(app.db, {})).items.map((task) => task.status)).toEqual([
    "cancelled",
    "cancelled",
    "cancelled",
  ]);
  await model.aborted(model.seen("Thinker")[0]);
  await expect.poll(() => isRunning("sleep 31415")).toBe(false);
  expect(model.requests).toHaveLength(3);
});

test("one turn starts at most 20 subagents", async ({ app, model }) => {
  model.on("Flood", steps(together(...Array.from({ length: 22 }, (_, n) => delegate(`Part ${n}`))), "Done."));
  await app.replies(await app.say("Flood"));
  expect(model.seen("Part")).toHaveLength(20);
  expect(model.requests.at(-1)?.results[21]).toContain("which is the limit");
});

test("the ledger infers used, redone and unread, and takes the user's correction", async ({ app, model }) => {
  app.write("a.txt", "A");
  const hold = latch();
  model.on(
    "Read",
    steps(call("read", { filePath: "a.txt" }), { text: "It says A.", usage: { input: 5000, output: 20 } }),
  );
  model.on("Late", { text: [hold, "Too late."] });
  model.on("Trust", steps(delegate("Read it once"), "A."));
  model.on("Doubt", steps(delegate("Read it twice"), call("read", { filePath: "./a.txt" }), "A."));
  model.on("Forget", steps(delegate("Late", { background: true }), "Left."));
  await app.replies(await app.say("Trust"));
  await app.replies(await app.say("Doubt"));
  await app.ended(await scheduledRun(app, "Forget"));
  hold.open();
  await app.idle();

  const tasks = (await listTasks(app.db, {})).items.reverse();
  expect(tasks.map((task) => task.adoption)).toEqual(["used", "redone", null, "unread"]);
  await app.run(setAdoption, { id: tasks[1].id, adoption: "used" });
  const { _sum } = await app.db.tally.aggregate({
    where: { dimension: "type" },
    _sum: { used: true, redone: true, unread: true, keptOut: true },
  });
  expect(_sum).toEqual({ used: 2, redone: 0, unread: 1, keptOut: 2 * (5020 - 3) + (120 - 3) });
});

test("Stop turns a subagent's unread notice into a card, and starts one turn for what was typed", async ({
  app,
  model,
}) => {
  await app.set({ delegationDepth: 2 });
  const hold = latch();
  model.on("Leaf", async () => (await hold.reached(), "From below"));
  model.on("Middle", steps(delegate("Leaf", { background: true }), { text: [hold, "x"] }));
  model.on("Start", inOrder(delegate("Middle"), "Answered."));
  const chat = await app.say("Start");
  await app.until(() => app.db.inboxItem.count({ where: { body: "From below" } }));
  await app.say("Typed meanwhile", chat);

  await app.run(stopTurn, chat);

  expect(await app.replies(chat)).toEqual(["Answered."]);
  expect(await app.cards()).toMatchObject([{ body: "From below", wake: false }]);
  expect(await app.db.run.count({ where: { threadId: chat.id } })).toBe(2);
});
