import { inject } from "vitest";
import { knownMigrations, migrate } from "@/cli/migrate";
import { runCommandIn } from "@/lib/commands/command";
import { createSchedule } from "@/lib/commands/schedules";
import { transaction } from "@/lib/db/client";
import { listen } from "@/lib/db/listen";
import { DEAD_AFTER_MS, recordHeartbeat } from "@/lib/db/workers";
import { createDatabase, query } from "./support/cluster";
import { expect, latch, processTest, test } from "./support/fixtures";

processTest("50 schedules due in one instant on three workers give 50 tasks and 50 cards", async ({ app, model }) => {
  const all = latch();
  model.script(({ prompt }) => ({ text: [all, prompt] }));
  // No two of them could hold all 50.
  await Promise.all([1, 2, 3].map(() => app.startWorker({ BELFRY_CONCURRENCY: "20" })));
  const names = Array.from({ length: 50 }, (_, at) => `job ${at}`);
  const due = new Date();
  await transaction(app.db, async (tx) => {
    for (const name of names) await runCommandIn(tx, createSchedule, { name, message: name, every_seconds: 3600 });
    await tx.schedule.updateMany({ data: { nextFireAt: due, nextCheckAt: due } });
  });

  await all.reached(50);
  const holders = await app.db.run.groupBy({ by: ["workerId"] });
  all.open();
  await app.idle();

  expect(holders).toHaveLength(3);
  expect(model.requests).toHaveLength(50);
  expect((await app.cards()).map((card) => card.body).toSorted()).toEqual(names.toSorted());
  expect(await app.db.firing.findMany()).toMatchObject(names.map(() => ({ outcome: "ran", scheduledFor: due })));
  expect(await app.db.schedule.count({ where: { nextFireAt: new Date(due.getTime() + 3_600_000) } })).toBe(50);
});

test("processes that migrate together apply each migration once", async ({ onTestFinished }) => {
  const { url, drop } = await createDatabase(inject("clusterUrl"), { migrated: false });
  onTestFinished(async () => void (await drop()));

  const applied = await Promise.all(Array.from({ length: 6 }, () => migrate(url)));

  expect(applied.flat()).toEqual(knownMigrations());
  const recorded = await query<{ name: string }>(
    url,
    "SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1",
  );
  expect(recorded.map((row) => row.name)).toEqual(knownMigrations());
});

test("a heartbeat that resumes after a gap is announced, so that pages stop saying offline", async ({ app }) => {
  const worker = { id: "lapsed00", host: "here", pid: 1, url: "http://127.0.0.1:1", sandbox: true };
  await app.db.worker.create({ data: { ...worker, seenAt: new Date(Date.now() - DEAD_AFTER_MS) } });
  const listener = await listen(app.databaseUrl);
  const hinted = new Promise((resolve) => listener.on("settings", resolve));

  await recordHeartbeat(app.db, { ...worker, slots: 1, diskFull: false });

  expect(await hinted).toBe("");
  await listener.close();
});
