import { runCommand } from "@/lib/commands/command";
import { createSchedule } from "@/lib/commands/schedules";
import { cancelTask, createTask } from "@/lib/commands/tasks";
import { getAgenda } from "@/lib/queries/agenda";
import { listTasks, type TaskFilter } from "@/lib/queries/tasks";
import { expect, test } from "./support/fixtures";

test("paging skips and repeats nothing, though tasks share a millisecond and new ones arrive", async ({ app }) => {
  const add = (label: string) => runCommand(app.db, createTask, { task_description: "Work", label });
  const labels = async (filter: TaskFilter) => (await listTasks(app.db, filter)).items.map((task) => task.label);
  const made = await Promise.all(["a_b", "axb", "50%", "500", "last"].map(add));
  await app.db.thread.updateMany({ data: { createdAt: new Date("2026-01-01T00:00:00Z") } });

  const seen: string[] = [];
  for (let cursor: string | null | undefined; cursor !== null; await add("newer")) {
    const page = await listTasks(app.db, { limit: 2, cursor });
    seen.push(...page.items.map((task) => task.id));
    cursor = page.next_cursor;
  }
  expect(seen.sort()).toEqual(made.map((task) => task.id).sort());

  await runCommand(app.db, cancelTask, { id: made[4]?.id });
  expect([await labels({ q: "A_B" }), await labels({ q: "0%" })]).toEqual([["a_b"], ["50%"]]);
  expect([await labels({ status: "cancelled" }), await labels({ live: false })]).toEqual([["last"], ["last"]]);
  expect([(await labels({ status: "pending" })).length, await labels({ status: "running" })]).toEqual([7, []]);
});

test("the agenda folds a schedule's times into the viewer's days", async ({ app }) => {
  const add = (name: string, more: object) =>
    runCommand(app.db, createSchedule, { name, message: name, tz: "UTC", ...more });
  await add("Twice", { cron_expr: "0 15,17 * * *" });
  await add("Paused", { every_seconds: 60, enabled: false });

  const { items } = await getAgenda(app.db, { days: 3, tz: "Asia/Shanghai" });
  // In Shanghai, 17:00 UTC is the next day's 01:00.
  expect(
    items.slice(-2).map(({ name, count, at, until }) => [name, count, at.slice(11, 16), until.slice(11, 16)]),
  ).toEqual([
    ["Twice", 2, "17:00", "15:00"],
    ["Twice", 2, "17:00", "15:00"],
  ]);
  expect(items.at(-1)?.day).toBe(items.at(-1)?.until.slice(0, 10));
});
