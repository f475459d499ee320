import { runCommand } from "@/lib/commands/command";
import { updateSettings } from "@/lib/commands/settings";
import { createTask } from "@/lib/commands/tasks";
import { call, expect, test } from "./support/fixtures";

test("the steps are a setting, and the model hears of the last three without its prompt's start changing", async ({
  app,
  model,
}) => {
  await expect(app.run(updateSettings, { task_steps: 1 })).rejects.toMatchObject({ field: "task_steps" });
  await app.run(updateSettings, { task_steps: 5 });
  model.script(({ step, tools }) => (tools.length > 0 ? call("glob", { pattern: `${step}.txt` }) : "Summary."));
  expect(await app.ended(await app.task("Look"))).toMatchObject({ reason: "step_limit", steps: 5, max_steps: 5 });

  const { requests } = model;
  expect(requests.map(({ raw }) => raw.split("You have 3 steps left").length - 1)).toEqual([0, 0, 1, 1, 1]);
  for (const [at, { body }] of requests.slice(0, -1).entries()) {
    expect(requests[at + 1].body.messages.slice(0, body.messages.length)).toEqual(body.messages);
  }
});

test("a task that hasn't started shows the steps that it will get", async ({ app }) => {
  await app.run(updateSettings, { task_steps: 40 });
  const task = await runCommand(app.db, createTask, { task_description: "Look" });
  expect(task).toMatchObject({ steps: 0, max_steps: 40 });
  await app.idle();
});

test("a task with two steps hears so at once", async ({ app, model }) => {
  model.script("Done.");
  expect(await app.ended(await app.task("Look", { max_steps: 2 }))).toMatchObject({ status: "completed" });
  expect(model.requests[0].context).toContain("You have 2 steps left");
});
