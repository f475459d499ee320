import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { list } from "tar";
import { expect, test } from "vitest";
import { restore } from "@/cli/backup/restore";
import { withConnection } from "@/cli/connect";
import { prepareDatabase } from "@/cli/launch/prepare-database";
import { appliedMigrations, applyMigrations, beginMigrating, knownMigrations } from "@/cli/migrate";
import { query } from "./support/cluster";
import { captureNotes, contentsOf, installation } from "./support/installation";

const [FIRST = "", SECOND] = knownMigrations();
const FILE = `before-${SECOND}.tar.gz`;

async function outdatedInstallation() {
  const belfry = await installation({ migrated: false });
  await withConnection(belfry.url, async (client) => {
    await beginMigrating(client);
    await applyMigrations(client, [FIRST]);
    await client.query(`UPDATE "Thread" SET title = 'Before the upgrade'; COMMIT`);
  });
  return { ...belfry, backups: join(belfry.home, "backups") };
}

test("of hosts that start together one saves the records alone, keeps the last three, and they restore", async () => {
  const notes = captureNotes();
  const { url, workspace, backups, environment } = await outdatedInstallation();
  await query(url, "CREATE TABLE another_programs AS SELECT 1");
  writeFileSync(join(workspace, "big"), "as it was");
  mkdirSync(backups);
  ["mine.tar.gz", "before-0000_a.tar.gz", "before-0000_b.tar.gz", "before-0000_c.tar.gz"].forEach((name, at) => {
    writeFileSync(join(backups, name), "");
    utimesSync(join(backups, name), at, at);
  });

  await Promise.all([1, 2, 3].map(() => prepareDatabase(environment, url)));
  expect(notes().match(/Backing up/g)).toHaveLength(1);
  expect(readdirSync(backups).toSorted()).toEqual([
    "before-0000_b.tar.gz",
    "before-0000_c.tar.gz",
    FILE,
    "mine.tar.gz",
  ]);
  const entries: string[] = [];
  await list({ file: join(backups, FILE), onReadEntry: ({ path }) => entries.push(path) });
  expect(entries).toContain("tables/Thread.copy");
  expect(entries.filter((path) => /workspace|another/.test(path))).toEqual([]);

  await query(url, `UPDATE "Thread" SET title = 'After it'`);
  await restore(environment, join(backups, FILE), { force: true });
  expect(await query(url, `SELECT title FROM "Thread"`)).toEqual([{ title: "Before the upgrade" }]);
  expect(contentsOf(workspace)).toEqual({ big: "as it was" });
});

test("a backup that fails stops the upgrade, unless none is wanted", async () => {
  captureNotes();
  const { url, backups, environment } = await outdatedInstallation();
  writeFileSync(backups, "");
  await expect(prepareDatabase(environment, url)).rejects.toThrow(/not upgraded.*file is in the way.*BACKUPS=0/);
  expect(await withConnection(url, appliedMigrations)).toEqual([FIRST]);
  await prepareDatabase({ ...environment, upgradeBackups: 0 }, url);
  expect(await withConnection(url, appliedMigrations)).toEqual(knownMigrations());
});

test("a new database, and one that is up to date, are not backed up", async () => {
  captureNotes();
  const { url, home, environment } = await installation({ migrated: false });
  await prepareDatabase(environment, url);
  await prepareDatabase(environment, url);
  expect(readdirSync(home)).toEqual(["workspace"]);
});
