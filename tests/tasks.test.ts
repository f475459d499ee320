import { cancelTask, continueTask, messageTask } from "@/lib/commands/tasks";
import { getTrace } from "@/lib/queries/trace";
import { call, expect, inOrder, latch, steps, test, together } from "./support/fixtures";

test("the agent starts, checks, lists, fetches and cancels background tasks", async ({ app, model }) => {
  const hold = latch();
  const slow = await (model.on("Slow", { text: [hold, "x"] }), app.task("Slow", { label: "Slow one" }));
  model.on("Long", "y".repeat(30_000));
  const long = await app.ended(await app.task("Long"));
  await hold.reached();
  model.on(
    "Manage",
    steps(
      together(
        call("list_background_tasks"),
        call("list_background_tasks", { include_completed: "false" }),
        call("check_task_status", { job_id: "slow_one" }),
        call("get_task_result", { job_id: long.id }),
        call("get_task_result", { job_id: long.id, offset: 28_000 }),
        call("cancel_task", { job_id: slow.id }),
        call("check_task_status", { job_id: "made-up" }),
      ),
      "Managed.",
    ),
  );
  await app.replies(await app.say("Manage", { id: slow.conversation_id }));

  const [all, live, status, result, rest, cancelled, unknown] = model.requests.at(-1)!.results;
  expect(JSON.parse(all).tasks.map((task) => task.job_id)).toEqual([slow.id, long.id]);
  expect(JSON.parse(live).tasks).toHaveLength(1);
  expect(JSON.parse(status)).toMatchObject({ label: "Slow one", status: "running" });
  expect(result).toContain("get_task_result with offset 28000");
  expect(rest).toContain(`<result>\n${"y".repeat(2000)}\n</result>`);
  expect(JSON.parse(cancelled).status).toBe("cancelled");
  expect(unknown).toContain(`{"job_id":"${long.id}","label":"Long","status":"completed"}`);
  await model.aborted(model.seen("Slow")[0]);
  expect((await app.cards()).map((card) => card.taskId)).toEqual([long.id]);
});

test("the 15th call has no tools and asks for a summary; the task fails, keeps it, and can go on", async ({
  app,
  model,
}) => {
  model.script(({ tools, step, lastUser }) =>
    lastUser.startsWith("Go on")
      ? "Finished."
      : tools.length === 0
        ? "Got to 14."
        : call("glob", { pattern: `${step}*` }),
  );
  const task = await app.ended(await app.task("Search for ever"));
  expect(task).toMatchObject({ status: "failed", reason: "step_limit", result: "Got to 14.", steps: 15 });
  expect(model.requests.map((request) => request.tools.length > 0)).toEqual([...Array(14).fill(true), false]);
  expect(model.requests[14].lastUser).toContain("summary");

  await app.run(continueTask, { id: task.id });
  expect(await app.ended(task)).toMatchObject({
    status: "completed",
    result: "Finished.",
    usage: { input_tokens: 1600 },
  });
  expect(model.requests[15].results).toHaveLength(14);
  expect((await app.cards(2)).map((card) => card.status)).toEqual(["failed", "completed"]);
});

test("going in circles ends as loop, but the same call with new answers doesn't", async ({ app, model }) => {
  model.on("Same", { text: "Still looking.", ...call("glob", { pattern: "*" }) });
  model.on("Alternate", ({ step }) => call("glob", { pattern: step % 2 ? "a" : "b" }));
  model.on(
    "Poll",
    ({ step }) => (
      app.write("state.txt", `state ${step}`),
      step < 7 ? call("read", { filePath: "state.txt" }) : "Ready."
    ),
  );
  expect(await app.ended(await app.task("Same"))).toMatchObject({ reason: "loop", steps: 4, result: "Still looking." });
  expect(await app.ended(await app.task("Alternate"))).toMatchObject({ reason: "loop", steps: 6 });
  expect(await app.ended(await app.task("Poll"))).toMatchObject({ status: "completed", steps: 7 });
});

test("steering reaches a task even when it arrives during the final reply", async ({ app, model }) => {
  const hold = latch();
  model.script(inOrder({ text: ["In English.", hold] }, "En français."));
  const task = await app.task("Write a line");
  await hold.reached();
  await app.run(messageTask, { id: task.id, text: "In French, please" });
  hold.open();

  expect(await app.ended(task)).toMatchObject({ result: "En français.", steps: 2 });
  expect(model.requests[1].userTexts).toEqual(["Write a line", "In French, please"]);
  expect(await app.cards()).toHaveLength(1);
  expect((await app.run(cancelTask, { id: task.id })).status).toBe("completed");
});

test("a reply that was cut at the output limit, or filtered, is no success", async ({ app, model }) => {
  model.on("Long", { text: "The first half", finish: "length" });
  model.on("Filtered", { text: "Well", finish: "content_filter" });
  expect(await app.ended(await app.task("Long"))).toMatchObject({
    status: "failed",
    reason: "provider",
    result: "The first half",
  });
  expect(await app.ended(await app.task("Filtered"))).toMatchObject({ status: "failed", reason: "provider" });
});

test("calls keep their order, and odd text is stored whole", async ({ app, model }) => {
  const todos = [{ content: "Write", status: "completed" }];
  model.script(
    steps(
      together(
        call("write", { filePath: "a.txt", content: "one" }),
        call("read", { filePath: "a.txt" }),
        call("edit", { filePath: "a.txt", oldString: "one", newString: "two" }),
        call("read", { filePath: "a.txt" }),
        call("todowrite", { todos: JSON.stringify(todos) }),
        call("nul\0tool", { text: "\0\ud83d" }),
      ),
      "NUL \0 and half \ud83d",
    ),
  );
  const task = await app.ended(await app.task("Edit \0 it"));
  expect(task).toMatchObject({ status: "completed", result: "NUL \uFFFD and half \uFFFD" });
  expect(model.requests[1].results.slice(1, 4)).toEqual([
    expect.stringContaining("one"),
    expect.any(String),
    expect.stringContaining("two"),
  ]);
  expect(await getTrace(app.db, task.id)).toMatchObject({ todos, files: ["a.txt"] });
});
