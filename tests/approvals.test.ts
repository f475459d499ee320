import { decideApproval, revokeGrant } from "@/lib/commands/approvals";
import { cancelTask } from "@/lib/commands/tasks";
import { listOpenApprovals } from "@/lib/queries/approvals";
import { getTask } from "@/lib/queries/tasks";
import type { App } from "./support/app";
import { call, expect, inOrder, steps, processTest, test, together } from "./support/fixtures";

const outside = (command) => call("bash", { command, unsandboxed: true });
const question = (app: App) => app.until(async () => (await listOpenApprovals(app.db, {})).items[0]);
const HOURLY = { name: "Hourly", message: "Look", every_seconds: 3600 };

processTest(
  "a subagent's question shows at the top of its tree, holds no slot, and is answered after a restart",
  async ({ app, model }) => {
    model.on(
      "Child",
      steps(
        together(outside("echo ran >> log.txt"), call("read", { filePath: "log.txt" })),
        ({ results }) => results[1],
      ),
    );
    model.on(
      "Start",
      steps(call("task", { subagent_type: "task-runner", prompt: "Child" }), ({ results }) => results[0]),
    );
    const chat = await app.say("Start");
    const asked = await question(app);
    expect(asked).toMatchObject({ tool: "bash", input: { command: "echo ran >> log.txt" }, conversation_id: chat.id });
    expect(await app.cards()).toMatchObject([{ kind: "approval", threadId: chat.id, taskId: asked.task_id }]);
    expect(await app.runOf({ id: asked.task_id! }, { status: "waiting" })).toMatchObject({ workerId: null });
    expect(await getTask(app.db, asked.task_id!)).toMatchObject({ status: "running", reason: "approval" });

    await (await app.worker()).kill();
    await app.startWorker();
    await app.run(decideApproval, { id: asked.id, decision: "once" });
    await app.db.worker.deleteMany({ where: { pid: app.workers[0].pid } });
    expect((await app.replies(chat))[0]).toContain("ran");
    expect(app.read("log.txt")).toBe("ran\n");
    await expect(app.run(decideApproval, { id: asked.id, decision: "deny" })).rejects.toMatchObject({
      code: "conflict",
    });
  },
);

test("always covers that command in that conversation, until it is revoked", async ({ app, model }) => {
  model.script(({ turnStep, lastUser, lastResults }) => (turnStep === 1 ? outside(lastUser) : lastResults[0]));
  const answer = async (decision) => app.run(decideApproval, { id: (await question(app)).id, decision });
  const chat = await app.say("echo one");
  await answer("always");
  await app.replies(chat);
  expect(await app.replies(await app.say("echo one", chat))).toEqual([
    expect.stringMatching(/^one/),
    expect.stringMatching(/^one/),
  ]);
  expect(await app.db.approval.count()).toBe(1);

  const denied = async (command, where?) => {
    const thread = await app.say(command, where);
    await answer("deny");
    expect((await app.replies(thread)).at(-1)).toContain("denied");
  };
  await denied("echo two", chat);
  await denied("echo one");
  await app.run(revokeGrant, await app.db.grant.findFirstOrThrow());
  await denied("echo one", chat);
});

test("an unanswered question expires as denied, and a cancelled task's is withdrawn", async ({ app, model }) => {
  model.script(inOrder(outside("touch ran.txt"), ({ results }) => results[0]));
  const cancelled = await app.task("First");
  const asked = await question(app);
  await app.run(cancelTask, { id: cancelled.id });
  expect(await app.db.approval.findUnique({ where: { id: asked.id } })).toMatchObject({ status: "withdrawn" });

  const task = await app.task("Second");
  await app.runOf(task, { status: "waiting", reason: "approval" });
  app.clock.advanceTo((await question(app)).expires_at);
  expect((await app.ended(task)).result).toContain("counts as denied");
  expect(() => app.read("ran.txt")).toThrow("ENOENT");
});

test("only a turn that answers a human writes schedules without asking", async ({ app, model }) => {
  model.on("Subagent", inOrder(call("create_cron", HOURLY), "I was denied."));
  model.on("Start", ({ turnStep, lastUser, step }) => {
    if (step === 1)
      return together(call("create_cron", HOURLY), call("start_background_task", { task_description: "Subagent" }));
    return turnStep === 1 && lastUser.includes("<notice") ? call("run_cron_now", { cron_id: "Hourly" }) : "Done.";
  });
  const chat = await app.say("Start");
  const bySubagent = await question(app);
  expect(bySubagent).toMatchObject({ tool: "create_cron", task_id: expect.any(String) });
  await app.replies(chat);
  await app.run(decideApproval, { id: bySubagent.id, decision: "deny" });

  const byWokenTurn = await question(app);
  expect(byWokenTurn).toMatchObject({ tool: "run_cron_now", task_id: null });
  expect([await app.db.schedule.count(), await app.db.firing.count()]).toEqual([1, 0]);
  await app.run(decideApproval, { id: byWokenTurn.id, decision: "once" });
  await app.idle();
  expect(await app.db.firing.count()).toBe(1);
});
