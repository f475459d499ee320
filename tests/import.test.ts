import { importSchedules } from "@/lib/commands/import";
import { createSchedule, deleteSchedule, updateSchedule } from "@/lib/commands/schedules";
import { exportSchedules } from "@/lib/queries/export";
import { expect, test } from "./support/fixtures";

const job = (id: string, schedule: object) => ({
  id,
  name: `Job ${id}`,
  enabled: true,
  schedule,
  payload: { kind: "agent_turn", message: `Do ${id}` },
});

const bytes = Buffer.from(
  JSON.stringify({
    jobs: [
      job("a", { kind: "cron", expr: "15 6 * * *", tz: "Europe/Lisbon" }),
      job("b", { kind: "at", atMs: 1e12 }),
      job("c", { kind: "cron", expr: "0 0 30 2 *" }),
      job("d", { kind: "every", everyMs: 60_000 }),
      job("d", { kind: "every", everyMs: 5000 }),
    ],
  }),
);

test("a preview stores nothing, an import is paused, and importing again adds nothing", async ({ app }) => {
  const preview = await app.run(importSchedules, { bytes, dry_run: true });
  expect(preview.imported.map(({ name }) => name)).toEqual(["Job a", "Job d"]);
  expect(preview.skipped).toEqual([
    { name: "Job b", why: expect.stringContaining("in the past") },
    { name: "Job c", why: expect.stringContaining("never") },
    { name: "Job d", why: expect.stringContaining("same id") },
  ]);
  expect(await app.db.schedule.count()).toBe(0);

  const both = await Promise.all([app.run(importSchedules, { bytes }), app.run(importSchedules, { bytes })]);
  const imported = both.flatMap((result) => result.imported);
  const paused = { enabled: false, paused_reason: "imported", next_run_at: null };
  expect(imported).toMatchObject([
    { ...paused, message: "Do a", cron_expr: "15 6 * * *", tz: "Europe/Lisbon" },
    { ...paused, message: "Do d", every_seconds: 60 },
  ]);

  await app.run(updateSchedule, { id: imported[0]!.id, name: "Edited here" });
  await app.run(deleteSchedule, { id: imported[1]!.id });
  const again = await app.run(importSchedules, { bytes, locale: "zh" });
  expect(again.imported.map(({ name }) => name)).toEqual(["Job d"]);
  expect(again.skipped[0]).toEqual({ name: "Job a", why: "已存在，无需再次导入。" });
});

test("an export imports again with every option, and its command must be allowed anew", async ({ app }) => {
  const options = {
    name: "Disk",
    message: "Explain the change",
    cron_expr: "5 * * * *",
    tz: "UTC+05:30",
    watch_command: "df -h",
    watch_unsandboxed: true,
    subagent_type: "explore",
    model: "openai/some-model",
    max_steps: 4,
    token_budget: 9000,
    missed: "skip",
    overlap: "queue",
    wake: true,
    channels: ["none"],
  };
  const { id } = await app.run(createSchedule, options);
  await app.run(updateSchedule, { id, notes: "Was 71% full" });
  const file = { bytes: Buffer.from(await exportSchedules(app.db)) };
  expect((await app.run(importSchedules, file)).skipped).toEqual([{ name: "Disk", why: "It is already here." }]);

  await app.run(deleteSchedule, { id });
  const { source, imported } = await app.run(importSchedules, file);
  expect(source).toBe("belfry");
  expect(imported).toMatchObject([{ ...options, notes: "Was 71% full", enabled: false }]);
  expect(await app.run(updateSchedule, { id: imported[0]!.id, enabled: true })).toMatchObject({
    awaiting_approval: true,
  });
});
