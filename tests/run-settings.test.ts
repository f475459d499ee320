import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { TASK_FILE_ROUTE } from "@/app/api/_routes/task-file";
import { runSchedule } from "@/lib/commands/schedules";
import { updateSettings } from "@/lib/commands/settings";
import { messageTask } from "@/lib/commands/tasks";
import { listTasks } from "@/lib/queries/tasks";
import { call, expect, inOrder, latch, steps, test, together } from "./support/fixtures";
import { schedule } from "./support/schedules";

const write = (filePath, content) => call("write", { filePath, content });
const delegate = (subagent_type, prompt) => call("task", { subagent_type, prompt });
const typeFile = (fields = "") => `---\ndescription: Helps\n${fields}\n---\nHelp.`;

function newFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "belfry-folder-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function download(app, { id }, path) {
  const request = new Request("http://localhost/");
  return ((await TASK_FILE_ROUTE.run(app.db, { id, path }, { request, body: Buffer.alloc(0) })) as Response).text();
}

/** Answers with `reply` once `hold` is opened. */
const after = (hold, reply) => () => hold.wait().then(() => reply);

test("changing the workspace moves neither a running task nor its subagents, and its files still download", async ({
  app,
  model,
}) => {
  const [other, hold] = [newFolder(), latch()];
  app.write("in.txt", "From the first folder");
  app.write(".belfry/agents/scribe.md", typeFile());
  app.write("AGENTS.md", "First folder's rules");
  model.on("Child", steps(write("child.txt", "Child"), "Written."));
  model.on(
    "Parent",
    inOrder(
      after(hold, together(call("read", { filePath: "in.txt" }), delegate("scribe", "Child"))),
      together(write("out.txt", "First"), write("both.txt", "First")),
      "Done.",
      write("both.txt", "Second"),
      "Done again.",
    ),
  );
  await app.set({ delegationDepth: 2 });
  const task = await app.task("Parent");
  await hold.reached();
  await app.run(updateSettings, { workspace: other });
  await app.ended(await app.task("Meanwhile"));
  expect(model.seen("Meanwhile")[0]?.system).toContain(`The workspace is ${other};`);
  hold.open();

  expect(await app.ended(task)).toMatchObject({ status: "completed" });
  expect(model.seen("Parent")[1]?.results[0]).toContain("From the first folder");
  for (const { system } of model.seen(/Parent|Child/)) {
    expect(system).toContain(`The workspace is ${app.workspace};`);
    expect(system).toContain("First folder's rules");
  }
  expect([app.read("out.txt"), app.read("child.txt")]).toEqual(["First", "Child"]);
  expect(existsSync(join(other, "out.txt"))).toBe(false);

  await app.run(messageTask, { id: task.id, text: "Once more" });
  expect(await app.ended(task)).toMatchObject({ result: "Done again." });
  expect([app.read("both.txt"), readFileSync(join(other, "both.txt"), "utf8")]).toEqual(["First", "Second"]);
  expect([await download(app, task, "out.txt"), await download(app, task, "both.txt")]).toEqual(["First", "Second"]);
});

test("a task's files in the default workspace still download after the data folder has moved", async ({
  app,
  model,
}) => {
  model.script(steps(write("out.txt", "Kept"), "Done."));
  const task = await app.ended(await app.task("Write"));
  const home = newFolder();
  renameSync(app.workspace, join(home, "workspace"));
  mkdirSync(app.workspace);
  app.setEnv({ BELFRY_HOME: home });
  const text = await download(app, task, "out.txt").finally(() => app.setEnv({ BELFRY_HOME: app.home }));
  expect(text).toBe("Kept");
});

test("a schedule's subagents use its type's model, unless their own type names one", async ({ app, model }) => {
  app.write(".belfry/agents/private.md", typeFile("model: compatible/local"));
  app.write(".belfry/agents/expert.md", typeFile("model: compatible/large"));
  const background = call("start_background_task", { task_description: "Background" });
  model.on("Parent", inOrder(together(delegate("general", "Plain"), delegate("expert", "Hard"), background), "Done."));
  const firing = await app.run(runSchedule, await schedule(app, { message: "Parent", subagent_type: "private" }));
  await app.idle();
  const { items } = await listTasks(app.db, { parent_id: firing.id });
  await app.run(messageTask, { id: items.find(({ label }) => label === "Plain")?.id, text: "Once more" });
  await app.idle();

  const modelsOf = (prompt) => model.seen(prompt).map((request) => request.model);
  expect(new Set(modelsOf("Parent"))).toEqual(new Set(["local"]));
  expect(["Plain", "Hard", "Background"].map(modelsOf)).toEqual([["local", "local"], ["large"], ["local"]]);
});

test("a run and its subagents keep the default model that it started with, and the next run reads it again", async ({
  app,
  model,
}) => {
  const hold = latch();
  app.setEnv({ BELFRY_MODEL: undefined });
  await app.run(updateSettings, { model: "compatible/first" });
  model.on("Parent", inOrder(after(hold, delegate("general", "Child")), "Done."));
  const chat = await app.say("Parent");
  await hold.reached();
  await app.run(updateSettings, { model: "compatible/second" });
  await app.ended(await app.task("Meanwhile"));
  hold.open();
  await app.replies(chat);
  await app.replies(await app.say("Next", chat));

  expect(model.requests.map((request) => `${request.prompt} ${request.model}`)).toEqual([
    "Parent first",
    "Meanwhile second",
    "Child first",
    "Parent first",
    "Parent second",
  ]);
});
