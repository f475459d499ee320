import { execFileSync } from "node:child_process";
import fs, { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { backup } from "@/cli/backup/backup";
import { restore } from "@/cli/backup/restore";
import { settleRestore } from "@/cli/backup/workspace-swap";
import { query } from "./support/cluster";
import { captureNotes, contentsOf, installation, temporaryFolder } from "./support/installation";

/** `name` is Latin-1: each character stands for one byte. */
function inFolder(folder: string, name: string) {
  return Buffer.concat([Buffer.from(folder), Buffer.from(`/${name}`, "latin1")]);
}

/** Calls `before` ahead of every rename and removal, which are the steps of a workspace's swap. */
function onFileStep(before: (path: string) => void) {
  const { renameSync, rmSync } = fs;
  fs.renameSync = (from, to) => (before(String(from)), renameSync(from, to));
  fs.rmSync = (path, options) => (before(String(path)), rmSync(path, options));
  syncBuiltinESMExports();
  const stop = () => {
    Object.assign(fs, { renameSync, rmSync });
    syncBuiltinESMExports();
  };
  onTestFinished(stop);
  return stop;
}

function recordsOf(url: string) {
  return query(url, `SELECT title, (SELECT last_value::int FROM "position") AS position FROM "Thread"`);
}

/** A Belfry whose records and files have both changed since its backup. */
async function changedSinceBackup() {
  captureNotes();
  const belfry = await installation();
  const { url, workspace, environment } = belfry;
  const become = async (title: string, position: number, names: string[]) => {
    await query(url, `UPDATE "Thread" SET title = '${title}'; SELECT setval('position', ${position})`);
    for (const name of names) writeFileSync(join(workspace, name), title);
    return { records: await recordsOf(url), files: contentsOf(workspace) };
  };
  const saved = await become("saved", 10, ["both", "deleted-since"]);
  const file = join(temporaryFolder(), "backup.tar.gz");
  await backup(environment, file);
  fs.rmSync(join(workspace, "deleted-since"));
  return { ...belfry, file, saved, current: await become("current", 500, ["both", "made-since"]) };
}

test.runIf(process.platform === "linux")("every file comes back, whatever bytes its name has", async () => {
  captureNotes();
  const { home, workspace, environment } = await installation();
  const gbk = "\xB1\xA8\xB8\xE6";
  mkdirSync(inFolder(workspace, `${gbk}/\xFF`), { recursive: true });
  const names = ["caf\xE9", "caf\xE8", "caf\xEF\xBF\xBD", `${gbk}/\xFF/${gbk.repeat(63)}`, `${gbk}/plain`];
  for (const name of [...names, "a\\..\\b", `two\nlines ${"x".repeat(200)}`, "@list", " 100% "]) {
    writeFileSync(inFolder(workspace, name), name, "latin1");
  }
  symlinkSync(Buffer.from("../caf\xE9", "latin1"), inFolder(workspace, `${gbk}/link\xA0`));
  const saved = contentsOf(workspace);
  expect(Object.keys(saved)).toHaveLength(12);

  const file = join(temporaryFolder(), "backup.tar.gz");
  await backup(environment, file);
  writeFileSync(inFolder(workspace, "newer\xE9"), "kept");
  await restore(environment, file, { force: true });

  expect(contentsOf(workspace)).toEqual(saved);
  const aside = readdirSync(home).find((name) => name.startsWith("workspace.before-")) ?? "";
  expect(contentsOf(join(home, aside))).toEqual({ ...saved, "newer\xE9": "kept" });
});

test("a restore that can't move a file changes neither records, nor sequences, nor files", async () => {
  const { url, home, workspace, environment, file, current } = await changedSinceBackup();
  for (const stuck of ["workspace/made-since", "restored/deleted-since"]) {
    const stop = onFileStep((path) => {
      if (path.endsWith(stuck)) throw new Error("EBUSY");
    });
    await expect(restore(environment, file, { force: true })).rejects.toThrow("EBUSY");
    stop();
    expect({ records: await recordsOf(url), files: contentsOf(workspace) }).toEqual(current);
    expect(readdirSync(home).toSorted()).toEqual(["running", "workspace"]);
  }
});

test("wherever a restore or its undoing is killed, the next start leaves the files that match the records", async () => {
  const { url, home, environment, file, saved, current } = await changedSinceBackup();
  const queries = vi.spyOn(pg.Client.prototype, "query");
  onTestFinished(() => queries.mockRestore());
  /** The data folder as a kill would leave it, at each step of `work`. */
  async function killPoints(folder: string, work: () => Promise<void>) {
    const points: { home: string; committed: boolean }[] = [];
    const stop = onFileStep(() => {
      const copy = temporaryFolder();
      execFileSync("cp", ["-a", `${folder}/.`, copy]);
      points.push({ home: copy, committed: queries.mock.calls.some(([sql]) => sql === "COMMIT") });
    });
    await work().finally(stop);
    return points;
  }

  const points = await killPoints(home, () => restore(environment, file, { force: true }));
  expect(await recordsOf(url)).toEqual(saved.records);
  const late = points.filter((point) => point.committed);
  const early = points.filter((point) => !point.committed);
  expect(late.length).toBeGreaterThan(1);
  expect(early.length).toBeGreaterThan(6);

  for (const point of late) {
    await settleRestore(point.home, url);
    expect(contentsOf(join(point.home, "workspace"))).toEqual(saved.files);
    const aside = readdirSync(point.home).find((name) => name.startsWith("workspace.before-")) ?? "";
    expect(contentsOf(join(point.home, aside))).toEqual(current.files);
  }

  const rolledBack = (await installation()).url;
  const halfFilled = early.at(-1)?.home ?? "";
  const undoing = await killPoints(halfFilled, () => settleRestore(halfFilled, rolledBack));
  for (const point of [...early, ...undoing]) {
    await settleRestore(point.home, rolledBack);
    expect(contentsOf(join(point.home, "workspace"))).toEqual(current.files);
    expect(readdirSync(point.home)).not.toContain("restoring.json");
  }
});
