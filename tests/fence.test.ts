import { statement, transaction } from "@/lib/db/client";
import { newId } from "@/lib/domain/ids";
import { beginPlainStep } from "@/lib/engine/runs/begin-step";
import { LostRun } from "@/lib/engine/runs/fence";
import { cancelRun } from "@/lib/engine/runs/finish";
import { storeReply } from "@/lib/engine/runs/store-reply";
import { markStarted } from "@/lib/engine/runs/tool-calls";
import { expect, latch, test } from "./support/fixtures";

test("a write that began before a cancel committed, and waited for its lock, changes nothing", async ({
  app,
  model,
}) => {
  model.script(() => ({ text: [latch()] }));
  const task = await app.task("Wait");
  await model.arrived();
  const run = await app.runOf(task, { status: "running" });
  const thread = await app.db.thread.findUniqueOrThrow({ where: { id: task.id } });
  const claim = { runId: run.id, epoch: run.epoch, thread };
  const usage = { inputTokens: 7, outputTokens: 7, cachedTokens: 0, costUsd: 0 };
  const reply = { id: newId(), parts: [], usage, model: "any", startedAt: new Date() };
  const plan = { fresh: true, runSettings: run, reserve: () => null };

  const { late } = await transaction(app.db, async (tx) => {
    await cancelRun(tx, thread);
    const late = Promise.allSettled([
      statement(app.db, (own) => beginPlainStep(own, claim, thread, plan)),
      transaction(app.db, (own) => storeReply(own, claim, thread, reply)),
      statement(app.db, (own) => markStarted(own, claim, newId(), new Date())),
    ]);
    await app.until(async () => {
      const waiting = await app.db.$queryRaw<object[]>`
        SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
      return waiting.length === 3;
    });
    return { late };
  });

  expect(await late).toMatchObject([{ value: null }, { reason: expect.any(LostRun) }, { reason: expect.any(LostRun) }]);
  expect(await app.runOf(task)).toMatchObject({ status: "cancelled", steps: 0 });
  expect(await app.db.modelCall.findMany()).toMatchObject([{ status: "cancelled" }]);
  expect(await app.db.message.findMany({ where: { threadId: task.id } })).toMatchObject([{ source: "prompt" }]);
});
