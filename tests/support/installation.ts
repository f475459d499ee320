import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inject, onTestFinished, vi } from "vitest";
import { readEnvironment } from "@/lib/host/config";
import { createDatabase } from "./cluster";

export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "belfry-home-")));
  onTestFinished(() => void execFileSync("rm", ["-rf", folder]));
  return folder;
}

/** A data folder and a database for the command's own work, with no web or worker. */
export async function installation({ migrated = true } = {}) {
  const { url, drop } = await createDatabase(inject("clusterUrl"), { migrated });
  onTestFinished(async () => void (await drop()));
  const home = temporaryFolder();
  const workspace = join(home, "workspace");
  mkdirSync(workspace);
  return { url, home, workspace, environment: readEnvironment({ BELFRY_HOME: home, DATABASE_URL: url }) };
}

/** Returns a reader of what the command has said on stderr. */
export function captureNotes(): () => string {
  const notes = vi.spyOn(console, "error").mockImplementation(() => undefined);
  onTestFinished(() => notes.mockRestore());
  return () => notes.mock.calls.join("\n");
}

/** Everything under a folder, by path. Names and contents are read as Latin-1, so that each byte is one character. */
export function contentsOf(folder: string | Buffer, prefix = ""): Record<string, string> {
  const contents: Record<string, string> = {};
  for (const entry of readdirSync(folder, { withFileTypes: true, encoding: "latin1" })) {
    const path = Buffer.concat([Buffer.from(folder), Buffer.from(`/${entry.name}`, "latin1")]);
    const name = prefix + entry.name;
    if (entry.isDirectory()) Object.assign(contents, { [`${name}/`]: "" }, contentsOf(path, `${name}/`));
    else contents[name] = entry.isFile() ? readFileSync(path, "latin1") : `-> ${readlinkSync(path, "latin1")}`;
  }
  return contents;
}
