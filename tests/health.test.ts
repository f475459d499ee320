import { afterEach, vi } from "vitest";
import { runCommand } from "@/lib/commands/command";
import { createSchedule } from "@/lib/commands/schedules";
import { createTask } from "@/lib/commands/tasks";
import { transaction, type Tx } from "@/lib/db/client";
import { asRefusal } from "@/lib/db/errors";
import { recordHeartbeat } from "@/lib/db/workers";
import * as disk from "@/lib/host/disk";
import * as health from "@/lib/queries/health";
import type { App } from "./support/app";
import { expect, latch } from "./support/fixtures";
import { test } from "./support/site";

afterEach(() => void vi.restoreAllMocks());

/** A worker whose heart beats while its other services are stuck. */
function stuckWorker(app: App) {
  return recordHeartbeat(app.db, { id: "stuck", host: "", pid: 1, url: "", sandbox: true, slots: 1, diskFull: false });
}

function healthBecomes(app: App, cause: string | undefined) {
  return app.eventually(async () => expect((await health.getHealth(app.db)).cause).toBe(cause));
}

test("without a worker it says so", async ({ app }) => {
  expect(await health.getHealth(app.db)).toMatchObject({ ok: false, database: true, workers: 0, cause: "no_worker" });
});

test("a due schedule that no worker fires makes it unhealthy", async ({ app }) => {
  await runCommand(app.db, createSchedule, { name: "Job", message: "Do it", every_seconds: 60 });
  await stuckWorker(app);
  app.clock.advance(90_000);
  expect(await health.getHealth(app.db)).toEqual({ ok: true, database: true, workers: 1 });
  app.clock.advance(40_000);
  expect(await health.getHealth(app.db)).toMatchObject({
    ok: false,
    cause: "schedules_stalled",
    message: expect.stringContaining("60 s"),
  });
});

test("so does a task that isn't started while a slot is free, unless it is held", async ({ app }) => {
  await runCommand(app.db, createTask, { task_description: "Work" });
  await stuckWorker(app);
  app.clock.advance(61_000);
  expect(await health.getHealth(app.db)).toMatchObject({ ok: false, cause: "runs_stalled" });

  const later = new Date(app.clock.now().getTime() + 60_000);
  await app.db.run.updateMany({ data: { status: "waiting", reason: "retry", dueAt: later } });
  expect(await health.getHealth(app.db)).toMatchObject({ ok: true });
});

test("busy slots are healthy, however long the queue waits", async ({ app, model }) => {
  const busy = latch();
  model.script(() => busy.wait().then(() => "Done."));
  await app.startWorker({ BELFRY_CONCURRENCY: "1" });
  await app.task("First");
  await app.task("Second");
  await busy.reached();
  app.clock.advance(90_000);
  expect(await health.getHealth(app.db)).toMatchObject({ ok: true });
  busy.open();
  await app.idle();
});

test("a disk that is filling up gets one card, and a full one stops the pings until there is room", async ({
  app,
  site,
}) => {
  const free = vi.spyOn(disk, "freeMb").mockResolvedValue(900);
  await app.startWorker({ BELFRY_PING_URL: `${site.url}ping` });
  expect(await app.cards(1)).toMatchObject([{ kind: "system", body: expect.stringContaining("Only 900 MB") }]);
  await site.requested("/ping");
  expect(await health.getHealth(app.db)).toMatchObject({ ok: true });

  free.mockResolvedValue(10);
  app.clock.advance(10_000);
  await healthBecomes(app, "disk_full");
  const looks = vi.spyOn(health, "getHealth");
  app.clock.advance(60_000);
  await app.until(() => looks.mock.settledResults.length > 0);

  free.mockResolvedValue(5000);
  app.clock.advance(10_000);
  await healthBecomes(app, undefined);
  expect([site.paths, (await app.cards()).length]).toEqual([["/ping"], 1]);
  app.clock.advance(60_000);
  await site.requested("/ping", 2);

  free.mockResolvedValue(800);
  app.clock.advance(10_000);
  expect((await app.cards(2))[1].body).toContain("Only 800 MB");
});

test("a write that Postgres refuses for lack of space makes it unhealthy for a while, also through a worker", async ({
  app,
}) => {
  // The process remembers the refusal, so it is dated where later tests won't meet it.
  app.clock.advance(7 * 86_400_000);
  await app.worker();
  const full = (tx: Tx) =>
    tx.$executeRaw`DO $$ BEGIN RAISE 'could not extend file' USING ERRCODE = 'disk_full'; END $$`;
  expect(await transaction(app.db, full).catch(asRefusal)).toMatchObject({ code: "storage_full" });
  expect(await health.getHealth(app.db)).toMatchObject({ ok: false, database: true, cause: "disk_full" });
  // That is how a web process, which may have written nothing, learns of it.
  await app.until(() => app.db.worker.count({ where: { diskFull: true } }));

  app.clock.advance(31_000);
  await healthBecomes(app, undefined);
});
