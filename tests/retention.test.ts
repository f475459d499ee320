import { createSchedule, runSchedule } from "@/lib/commands/schedules";
import { call, expect, steps, test } from "./support/fixtures";

const LONG_AGO = new Date("2020-01-01T00:00:00Z");

test("history is kept by default; with a limit, only whole trees that ended before it, and whose cards were read, go", async ({
  app,
  model,
}) => {
  model.on("Delegate", steps(call("task", { subagent_type: "general", prompt: "Help" }), "Delegated."));
  const schedule = await app.run(createSchedule, { name: "Old", message: "Delegate", every_seconds: 86_400 });
  const old = await app.ended(await app.run(runSchedule, { id: schedule.id }));
  const mixed = await app.ended(await app.run(runSchedule, { id: schedule.id }));
  const unread = await app.ended(await app.task("Unread"));
  const recent = await app.ended(await app.task("Recent"));
  const chat = await app.say("Keep this");
  await app.replies(chat);

  const mixedChild = await app.db.thread.findFirstOrThrow({ where: { parentId: mixed.id } });
  await app.db.thread.updateMany({ data: { createdAt: LONG_AGO } });
  await app.db.run.updateMany({
    where: { threadId: { notIn: [mixedChild.id, recent.id] } },
    data: { finishedAt: LONG_AGO },
  });
  await app.db.inboxItem.updateMany({ where: { taskId: { not: unread.id } }, data: { readAt: LONG_AGO } });
  const request = { fingerprint: "", response: "" };
  await app.db.seenRequest.createMany({
    data: [
      { ...request, key: "old", createdAt: LONG_AGO },
      { ...request, key: "new" },
    ],
  });
  const taskIds = async () => new Set((await app.db.thread.findMany({ where: { kind: "task" } })).map(({ id }) => id));

  await app.set({ retentionDays: null });
  await app.until(async () => (await app.db.seenRequest.count()) === 1);
  expect((await app.db.seenRequest.findFirstOrThrow()).key).toBe("new");
  expect((await taskIds()).size).toBe(6);

  // Insights keep the totals of tasks that are gone.
  app.waived = ["the tally equals the runs' sums"];
  await app.set({ retentionDays: 30 });
  await app.until(async () => !(await taskIds()).has(old.id));
  expect(await taskIds()).toEqual(new Set([mixed.id, mixedChild.id, unread.id, recent.id]));
  expect((await app.cards()).map((card) => card.taskId)).toEqual([mixed.id, unread.id, recent.id]);
  expect((await app.db.firing.findMany()).map((firing) => firing.taskId)).toEqual([mixed.id]);
  expect(await app.replies(chat)).toEqual(["Done."]);
});
