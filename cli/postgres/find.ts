import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { outputOf, pathFolders } from "../processes";

export const OLDEST_MAJOR = 14;

export interface Build {
  bin: string;
  major: number;
}

/** Where a build that Belfry installed from conda-forge lives. */
export function ownBuilds(home: string): string {
  return join(home, "postgres-builds");
}

function binsUnder(parent: string, name: RegExp): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((entry) => name.test(entry))
    .toSorted((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((entry) => join(parent, entry, "bin"));
}

function* candidates(home: string): Generator<string> {
  yield* binsUnder(ownBuilds(home), /./);
  yield* pathFolders();
  yield* binsUnder("/usr/lib/postgresql", /^\d+$/);
  yield* binsUnder("/usr", /^pgsql-\d+$/);
  yield* binsUnder("/opt/homebrew/opt", /^postgresql/);
  yield* binsUnder("/usr/local/opt", /^postgresql/);
  yield* binsUnder("/home/linuxbrew/.linuxbrew/opt", /^postgresql/);
  yield* binsUnder("/Applications/Postgres.app/Contents/Versions", /^\d+$/);
  const reported = outputOf("pg_config", "--bindir");
  if (reported) yield reported;
}

/** An installed server. A cluster can only be opened by the major version that made it, so that may be required. */
export function findBuild(home: string, required: number | null): Build | null {
  for (const bin of candidates(home)) {
    if (!existsSync(join(bin, "postgres")) || !existsSync(join(bin, "initdb"))) continue;
    const major = Number(/\(PostgreSQL\) (\d+)/.exec(outputOf(join(bin, "postgres"), "--version") ?? "")?.[1]);
    if (required === null ? major >= OLDEST_MAJOR : major === required) return { bin, major };
  }
  return null;
}
