import { expect, inject, onTestFinished, test } from "vitest";
import { knownMigrations, migrate } from "@/cli/migrate";
import { createDatabase, query } from "./support/cluster";

async function emptyDatabase() {
  const database = await createDatabase(inject("clusterUrl"), { migrated: false });
  onTestFinished(async () => void (await database.drop()));
  return database.url;
}

test("of six processes that start together, one migrates; a newer release's database is then refused", async () => {
  const url = await emptyDatabase();
  const applied = await Promise.all(Array.from({ length: 6 }, () => migrate(url)));
  expect(applied.flat()).toEqual(knownMigrations());

  await query(
    url,
    "INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('x', '', '9999_future', now())",
  );
  await expect(migrate(url)).rejects.toThrow(/from a newer Belfry.*9999_future/);
});

test("a migration that fails leaves the database as it was", async () => {
  const url = await emptyDatabase();
  await query(url, `CREATE TABLE "Setting" (theirs int)`);
  await expect(migrate(url)).rejects.toThrow('relation "Setting" already exists');
  expect(await query(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")).toEqual([
    { tablename: "Setting" },
  ]);
});

test("a search path that would put the tables out of the app's reach is refused, with the way out", async () => {
  const url = await emptyDatabase();
  await query(url, "CREATE SCHEMA AUTHORIZATION CURRENT_USER");
  await expect(migrate(url)).rejects.toThrow("search_path puts belfry first. Add ?options=-csearch_path=public");
  expect(await migrate(`${url}?options=-csearch_path=public`)).toEqual(knownMigrations());
});
