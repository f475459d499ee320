import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseEnv } from "node:util";
import { type Env, readEnvironment } from "@/lib/host/config";
import { problem } from "./terminal";

function load(path: string, env: Env): string[] {
  // A Python virtual environment is often a folder called .env.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return [];
  const text = new TextDecoder().decode(readFileSync(path));
  if (text.includes("\0")) throw problem("invalid", "start.envNotUtf8", { path });
  for (const [name, value] of Object.entries(parseEnv(text))) env[name] ??= value as string;
  return [path];
}

/** Fills in what `env` lacks from `.env` in `folder`, then from the one in the data folder. Returns the files read. */
export function loadDotEnv(folder: string, env: Env): string[] {
  const here = load(resolve(folder, ".env"), env);
  const { home } = readEnvironment({ BELFRY_HOME: env.BELFRY_HOME });
  const inHome = statSync(home, { throwIfNoEntry: false })?.isDirectory() ? load(join(home, ".env"), env) : [];
  return [...new Set([...here, ...inHome])];
}
