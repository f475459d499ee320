import { decideApproval } from "@/lib/commands/approvals";
import { snoozeCard } from "@/lib/commands/cards";
import { runCommand } from "@/lib/commands/command";
import { createConversation, sendMessage } from "@/lib/commands/conversations";
import { createSchedule, deleteSchedule, restoreSchedule, runSchedule, updateSchedule } from "@/lib/commands/schedules";
import { createTask, messageTask } from "@/lib/commands/tasks";
import { listOpenApprovals } from "@/lib/queries/approvals";
import type { App } from "./support/app";
import { call, expect, inOrder, steps, test } from "./support/fixtures";

const HOURLY = { name: "Hourly", message: "Go out", every_seconds: 3600 };
const FORBIDDEN = { code: "forbidden" };

const withRunToken = (app: App, command, input): Promise<{ id: string }> =>
  runCommand(app.db, command, input, { kind: "owner", scope: "run" });

async function answer(app: App, decision: string) {
  const { id } = await app.until(async () => (await listOpenApprovals(app.db, {})).items[0]);
  await app.run(decideApproval, { id, decision });
}

const goOut = ({ turnStep, lastUser, results }) =>
  turnStep === 1 && lastUser.includes("Go out")
    ? call("bash", { command: "echo outside", unsandboxed: true })
    : results.at(-1);

test("no grant covers a task that a run token starts or steers, nor its subagents", async ({ app, model }) => {
  model.on("Go out", goOut);
  model.on(
    "Delegate",
    inOrder(call("task", { subagent_type: "task-runner", prompt: "Go out" }), ({ results }) => results[0]),
  );
  await app.set({ delegationDepth: 2 });
  const { id: conversation_id } = await app.run(createConversation, {});
  model.on("<notice", "Noted.");
  const owners = await app.task("Go out", { conversation_id });
  await answer(app, "always");
  await app.ended(owners);
  expect((await app.ended(await app.task("Go out", { conversation_id }))).result).toMatch(/^outside/);

  for (const [command, input] of [
    [createTask, { task_description: "Go out", conversation_id }],
    [createTask, { task_description: "Delegate", conversation_id }],
    [messageTask, { id: owners.id, text: "Go out" }],
  ]) {
    const task = await withRunToken(app, command, input);
    await answer(app, "deny");
    expect((await app.ended(task)).result).toContain("denied");
  }
});

test("always isn't offered for a task that a run token starts, or steers while it asks", async ({ app, model }) => {
  model.on("Go out", inOrder(call("bash", { command: "echo outside", unsandboxed: true }), "Done."));
  const offered = async (task: { id: string }) => {
    await app.runOf(task, { status: "waiting" });
    return (await listOpenApprovals(app.db, {})).items.find(({ task_id }) => task_id === task.id)!.always;
  };
  expect(await offered(await withRunToken(app, createTask, { task_description: "Go out" }))).toBeNull();
  const [steered, other] = [await app.task("Go out"), await app.task("Go out")];
  expect(await offered(steered)).toEqual({ kind: "command", scope: "task" });
  await withRunToken(app, messageTask, { id: steered.id, text: "Hurry" });
  expect([await offered(steered), await offered(other)]).toEqual([null, { kind: "command", scope: "task" }]);
});

test("a run token may run a schedule that holds a grant, but not write it by any way", async ({ app, model }) => {
  model.on("Go out", goOut);
  const { id } = await withRunToken(app, createSchedule, HOURLY);
  await withRunToken(app, updateSchedule, { id, name: "Still its own" });
  for (const reach of [{ wake: true }, { watch_command: "date", watch_unsandboxed: true }]) {
    await expect(withRunToken(app, createSchedule, { ...HOURLY, ...reach })).rejects.toMatchObject(FORBIDDEN);
    await expect(withRunToken(app, updateSchedule, { id, ...reach })).rejects.toMatchObject(FORBIDDEN);
  }

  const firing = await withRunToken(app, runSchedule, { id });
  await answer(app, "always");
  await app.ended(firing);
  expect((await app.ended(await withRunToken(app, runSchedule, { id }))).result).toMatch(/^outside/);
  await expect(withRunToken(app, updateSchedule, { id, message: "Other" })).rejects.toMatchObject(FORBIDDEN);
  await expect(withRunToken(app, deleteSchedule, { id })).rejects.toMatchObject(FORBIDDEN);
  await expect(withRunToken(app, messageTask, { id: firing.id, text: "Note" })).rejects.toMatchObject(FORBIDDEN);

  model.on(
    "Edit",
    steps(call("update_cron", { cron_id: id, message: "Other" }), ({ results }) => results[0]),
  );
  const chat = await withRunToken(app, createConversation, {});
  await withRunToken(app, sendMessage, { id: chat.id, text: "Edit" });
  expect((await app.replies(chat))[0]).toContain("Only the owner or an admin token");
  expect(await app.db.schedule.findMany()).toMatchObject([{ message: "Go out", wake: false, state: "active" }]);
});

test("a run token can't change a watch whose command was approved, or speak in the owner's chat", async ({ app }) => {
  const { id } = await app.run(createSchedule, { ...HOURLY, watch_command: "date", watch_unsandboxed: true });
  await answer(app, "once");
  await expect(withRunToken(app, updateSchedule, { id, watch_unsandboxed: false })).rejects.toMatchObject(FORBIDDEN);
  await expect(withRunToken(app, sendMessage, { id: "inbox000", text: "Hello" })).rejects.toMatchObject(FORBIDDEN);
});

test("a run token can't move a schedule that has reach by snoozing, nor restore it", async ({ app }) => {
  await app.task("Stretch", { action: "remind" });
  const [card] = await app.cards(1);
  const snooze = { id: card.id, seconds: 3600 };
  const { id } = await withRunToken(app, snoozeCard, snooze);
  await app.run(updateSchedule, { id, wake: true });
  await expect(withRunToken(app, snoozeCard, snooze)).rejects.toMatchObject(FORBIDDEN);
  await app.run(deleteSchedule, { id });
  await expect(withRunToken(app, restoreSchedule, { id })).rejects.toMatchObject(FORBIDDEN);
});
