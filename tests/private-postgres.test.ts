import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startPrivatePostgres } from "@/cli/postgres";
import { liveServer, pidFile } from "@/cli/postgres/cluster";
import { query } from "./support/cluster";
import { overrideEnv } from "./support/env";

function newHome() {
  const home = mkdtempSync(join(tmpdir(), "belfry home "));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return home;
}

test("the cluster needs its password, and keeps its data and port past a pid file that names a stranger", async () => {
  const home = newHome();
  // What a first start leaves when it is killed half way.
  mkdirSync(join(home, "postgres/data.new/base"), { recursive: true });
  const first = await startPrivatePostgres(home);
  onTestFinished(first.stop);
  await query(first.url, "CREATE TABLE kept AS SELECT 'ÉCOLE' ILIKE 'école' AS folds");
  await expect(query(first.url.replace(/:\w+@/, ":wrong@"), "SELECT")).rejects.toThrow(
    "password authentication failed",
  );
  expect(statSync(join(home, "postgres/password")).mode & 0o777).toBe(0o600);
  const stale = readFileSync(pidFile(home), "utf8").replace(/^\d+/, String(process.pid));
  await first.stop();

  writeFileSync(pidFile(home), stale);
  expect(liveServer(home)).toBeNull();
  const second = await startPrivatePostgres(home);
  onTestFinished(second.stop);
  expect(second.url).toBe(first.url);
  expect(await query(second.url, "SELECT folds, current_setting('fsync') AS fsync FROM kept")).toEqual([
    { folds: true, fsync: "on" },
  ]);
});

test.runIf(process.getuid?.() === 0)("root without user namespaces runs it as another account", async () => {
  const home = newHome();
  writeFileSync(join(home, "unshare"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  onTestFinished(overrideEnv({ PATH: `${home}:${process.env.PATH}` }));
  const postgres = await startPrivatePostgres(home);
  onTestFinished(postgres.stop);
  expect(await query(postgres.url, "SELECT 1 AS one")).toEqual([{ one: 1 }]);
  expect(statSync(home).mode & 0o777).toBe(0o700);
  expect(statSync(join(home, "postgres/data")).uid).not.toBe(0);
});

test("a cluster whose major version can't be had says which is needed", async () => {
  const home = newHome();
  mkdirSync(join(home, "postgres/data"), { recursive: true });
  writeFileSync(join(home, "postgres/data/PG_VERSION"), "99\n");
  // Installers that fail, so that nothing is downloaded.
  for (const name of ["micromamba", "apt-get", "sudo", "brew"]) {
    writeFileSync(join(home, name), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  }
  onTestFinished(overrideEnv({ PATH: `${home}:${process.env.PATH}` }));
  await expect(startPrivatePostgres(home)).rejects.toThrow("was made by Postgres 99, which isn't installed");
});
