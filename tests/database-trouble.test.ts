import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { PrivatePostgres } from "@/cli/postgres";
import { transaction } from "@/lib/db/client";
import { asRefusal } from "@/lib/db/errors";
import { createDatabase, startCluster } from "./support/cluster";
import { appendLine } from "./support/crashes";
import { processTest, expect, latch, steps } from "./support/fixtures";

/** A cluster of the test's own, on a small file system of its own where one may be mounted. */
const test = processTest.extend<{
  disk: { path: string; small: boolean };
  postgres: PrivatePostgres;
  databaseUrl: string;
}>({
  async disk({}, use) {
    const path = mkdtempSync(join(tmpdir(), "belfry-disk-"));
    const small = spawnSync("mount", ["-t", "tmpfs", "-o", "size=128m", "tmpfs", path]).status === 0;
    await use({ path, small });
    if (small) spawnSync("umount", ["--lazy", path]);
    rmSync(path, { recursive: true });
  },
  async postgres({ disk }, use) {
    const postgres = await startCluster(disk.path);
    await use(postgres);
    await postgres.stop();
  },
  databaseUrl: async ({ postgres }, use) => use((await createDatabase(postgres.url)).url),
});

test("a worker outlasts a killed Postgres, and its run goes on", async ({ app, model, postgres }) => {
  const second = latch();
  app.write("log.txt", "END");
  model.script(steps(appendLine("log.txt", "one"), { ...appendLine("log.txt", "two"), text: [second] }, "Finished."));
  const task = await app.task("during");
  const worker = await app.worker();
  await second.reached();

  process.kill(postgres.pid() as number, "SIGKILL");
  await worker.logged(/lost the database/);
  second.open();

  expect(await app.ended(task)).toMatchObject({ status: "completed", result: "Finished.", steps: 3 });
  expect(app.read("log.txt")).toBe("one\ntwo\nEND");
  expect(await app.cards()).toHaveLength(1);
  expect(await app.runOf(task)).toMatchObject({ crashes: 0 });
  model.on("after", "Still here.");
  expect(await app.ended(await app.task("after"))).toMatchObject({ result: "Still here." });

  // However a query is made, a database that stays away is an outage and not a bug.
  expect(await app.problems()).toEqual([]);
  app.waived = "all";
  await worker.terminate();
  await postgres.stop();
  for (const ask of [
    () => app.db.$executeRaw`SELECT 1`,
    () => app.db.run.count(),
    () => transaction(app.db, async () => 1),
  ]) {
    expect(await ask().catch(asRefusal)).toMatchObject({ code: "unavailable" });
  }
});

test("a full disk refuses new work in plain words, and loses none", async ({ app, model, disk, skip }) => {
  skip(!disk.small, "mounting a tmpfs needs root on Linux");
  const incompressible = () => randomBytes(75_000).toString("base64");
  // A fresh log segment, so that it is a table that can't grow. With no room for its log, Postgres stops instead.
  await app.db.$executeRaw`SELECT pg_switch_wal()`;
  const [result, reply] = [incompressible(), latch()];
  model.on("during", { text: [reply, result] });
  const task = await app.task("during");
  await reply.reached();

  const filler = join(disk.path, "filler");
  expect(() => writeFileSync(filler, Buffer.alloc(128 << 20))).toThrow(/ENOSPC/);
  const refused = await app.task(incompressible()).catch(asRefusal);
  reply.open();
  await (await app.worker()).logged(/disk is full/);
  rmSync(filler);

  expect(refused).toMatchObject({ code: "storage_full", message: expect.stringContaining("disk is full") });
  expect(await app.ended(task)).toMatchObject({ status: "completed", result, steps: 1 });
  expect(await app.db.thread.count({ where: { kind: "task" } })).toBe(1);
  expect(await app.cards()).toHaveLength(1);
});
