import { runCommand } from "@/lib/commands/command";
import { createConversation, deleteConversation } from "@/lib/commands/conversations";
import { importSchedules } from "@/lib/commands/import";
import { receiveTrigger } from "@/lib/commands/receive-trigger";
import { createSchedule, deleteSchedule, restoreSchedule, updateSchedule } from "@/lib/commands/schedules";
import { setTrigger } from "@/lib/commands/triggers";
import { transaction } from "@/lib/db/client";
import { deleteOldHistory } from "@/lib/engine/retention";
import { settleDeletions } from "@/lib/engine/schedules/deletion";
import { listGrants } from "@/lib/queries/grants";
import { getSchedule, listSchedules } from "@/lib/queries/schedules";
import { expect, test } from "./support/fixtures";
import { fireAndWait, HOUR, schedule } from "./support/schedules";

const DAY = 24 * HOUR;
const names = async (app, state?) => (await listSchedules(app.db, { state })).items.map(({ name }) => name);
const make = (app, options) => runCommand(app.db, createSchedule, { name: "Job", message: "Do it", ...options });
const remove = (app, { id }) => runCommand(app.db, deleteSchedule, { id });
const restore = (app, { id }) => runCommand(app.db, restoreSchedule, { id });

test("a deleted schedule comes back whole, and meanwhile neither its trigger nor retention touches it", async ({
  app,
}) => {
  const job = await schedule(app, { action: "remind" });
  await fireAndWait(app, job);
  await app.run(updateSchedule, { id: job.id, notes: "Seen: 1" });
  const key = (await app.run(setTrigger, { id: job.id })).path.split("/").at(-1);
  const trigger = () => transaction(app.db, (tx) => receiveTrigger(tx, key, new Headers(), Buffer.from("")));
  await app.db.schedule.update({ where: { id: job.id }, data: { baseline: "{}" } });
  await app.db.grant.create({ data: { id: "grant000", scopeId: job.id, tool: "webfetch", subject: "" } });
  await app.db.inboxItem.updateMany({ data: { readAt: new Date() } });
  const { rev: _rev, ...before } = await getSchedule(app.db, job.id);

  await remove(app, job);
  expect([await names(app), await names(app, "deleted"), await listGrants(app.db)]).toEqual([[], ["Job"], []]);
  await expect(trigger()).rejects.toMatchObject({ code: "not_found" });
  // Not even while the clock is far ahead of the time that retention trusts.
  app.clock.advance(400 * DAY);
  expect(await transaction(app.db, (tx) => deleteOldHistory(tx, new Date(Date.now() + DAY), new Date()))).toBe(0);
  app.clock.setBack(400 * DAY);

  expect(await restore(app, job)).toMatchObject(before);
  expect(await restore(app, job)).toMatchObject(before);
  expect(await app.db.schedule.findFirst()).toMatchObject({ baseline: "{}" });
  expect(await listGrants(app.db)).toHaveLength(1);
  expect(await trigger()).toMatchObject({ outcome: "fired" });
  await app.idle();
});

test("a restore keeps an interval's beat and a pause, and pauses what can't go on", async ({ app }) => {
  const chat = await runCommand(app.db, createConversation, {});
  const jobs = [
    await make(app, { every_seconds: 3600 }),
    await make(app, { every_seconds: 3600, enabled: false }),
    await make(app, { when: "in 1 hour" }),
    await make(app, { every_seconds: 3600, conversation_id: chat.id }),
  ];
  for (const job of jobs) await remove(app, job);
  await runCommand(app.db, deleteConversation, { id: chat.id });
  app.clock.advance(2.5 * HOUR);
  expect(await Promise.all(jobs.map((job) => restore(app, job)))).toMatchObject([
    { enabled: true, next_run_at: new Date(Date.parse(jobs[0].next_run_at) + 2 * HOUR).toISOString() },
    { enabled: false },
    { enabled: false },
    { enabled: false, paused_reason: "conversation_deleted", conversation_id: "inbox000" },
  ]);
});

test("after 30 days a deletion is final, and its grants and trigger are gone", async ({ app }) => {
  const job = await make(app, { every_seconds: 3600 });
  await runCommand(app.db, setTrigger, { id: job.id, secret: "shh" });
  await app.db.grant.create({ data: { id: "grant000", scopeId: job.id, tool: "webfetch", subject: "" } });
  await remove(app, job);
  app.clock.advance(29 * DAY);
  await settleDeletions(app.db, app.db.clock.now());
  expect([await names(app, "deleted"), await app.db.grant.count()]).toEqual([["Job"], 1]);
  app.clock.advance(2 * DAY);
  await settleDeletions(app.db, app.db.clock.now());
  expect([await names(app, "deleted"), await app.db.grant.count()]).toEqual([[], 0]);
  expect(await app.db.schedule.findFirst()).toMatchObject({ triggerKey: null, triggerSecret: null });
  await expect(restore(app, job)).rejects.toThrow("last 30 days");
});

test("a one-shot that has fired is listed as done", async ({ app }) => {
  await fireAndWait(app, await schedule(app, { action: "remind", every_seconds: 0, when: "in 1 hour" }));
  expect([await names(app), await names(app, "done"), await names(app, "deleted")]).toEqual([[], ["Job"], []]);
});

test("a job that was imported and deleted can be imported again", async ({ app }) => {
  const file = { belfry: 1, schedules: [{ id: "a", name: "Job", message: "Do it", every_seconds: 60 }] };
  const load = () => runCommand(app.db, importSchedules, { bytes: Buffer.from(JSON.stringify(file)) });
  await remove(app, (await load()).imported[0]);
  expect((await load()).imported).toHaveLength(1);
});
