import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseEnv } from "node:util";
import { decodeText } from "@/lib/domain/decode-text";
import { type Env, readEnvironment } from "@/lib/host/config";
import { problem } from "./terminal";

function load(path: string, env: Env): string[] {
  // A Python virtual environment is often a folder called .env.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return [];
  // parseEnv takes a bare CR for no line end, and loses the variable after a blank or comment line that is indented.
  const text = decodeText(readFileSync(path))
    .replace(/\r\n?/g, "\n")
    .replace(/^[ \t]+(?=#|$)/gm, "");
  const entries = Object.entries(parseEnv(text) as Record<string, string>);
  // A comment in a legacy encoding does no harm, but a garbled path or password would.
  const garbled = text.includes("\0") || entries.some(([, value]) => value.includes("\uFFFD"));
  if (garbled) throw problem("invalid", "start.envNotUtf8", { path });
  for (const [name, value] of entries) env[name] ??= value;
  return [path];
}

/** Fills in what `env` lacks from `.env` in `folder`, then from the one in the data folder. Returns the files read. */
export function loadDotEnv(folder: string, env: Env): string[] {
  const here = load(resolve(folder, ".env"), env);
  const { home } = readEnvironment({ BELFRY_HOME: env.BELFRY_HOME });
  const inHome = statSync(home, { throwIfNoEntry: false })?.isDirectory() ? load(join(home, ".env"), env) : [];
  return [...new Set([...here, ...inHome])];
}
