import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import path from "node:path";
import { newId } from "@/lib/domain/ids";
import { config } from "@/lib/host/config";
import { log } from "@/lib/host/log";
import { codeOf, realTarget } from "@/lib/host/workspace/paths";
import { type Baseline, revertChanges, takeBaseline } from "./baseline";
import { orNull } from "./git-files";

// A command's baseline stays on disk until it has been checked. So it outlives a killed worker, and a command that
// starts beside another takes that one's, rather than accept what the other has planted so far.

export interface Guard {
  /** Takes back forbidden changes, and names the files. */
  check(): Promise<string[]>;
  /** The last check, once the command is gone. */
  close(): Promise<string[]>;
}

interface Stored extends Baseline {
  host: string;
  pid: number;
}

const open = new Set<string>();

function storeFolder(): string {
  return path.join(config().home, "baselines");
}

async function readStored(prefix: string): Promise<[file: string, Stored][]> {
  const names = (await orNull(readdir(storeFolder()))) ?? [];
  const stored: [string, Stored][] = [];
  for (const name of names.filter((each) => each.startsWith(prefix) && each.endsWith(".json"))) {
    const file = path.join(storeFolder(), name);
    const text = await orNull(readFile(file, "utf8"));
    if (text) stored.push([file, JSON.parse(text) as Stored]);
  }
  return stored;
}

function isAbandoned(file: string, { host, pid }: Stored): boolean {
  if (host !== hostname() || pid === process.pid) return !open.has(file);
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** Checks what the commands of dead workers left: in every folder, or in the one that `prefix` stands for. */
export async function checkAbandoned(prefix = ""): Promise<void> {
  for (const [file, stored] of await readStored(prefix)) {
    if (!isAbandoned(file, stored)) continue;
    const files = await revertChanges(stored);
    if (files.length > 0) log.warn({ folder: stored.root, files }, "took back changes of an interrupted command");
    await rm(file, { force: true });
  }
}

export async function startGuard(workspace: string): Promise<Guard> {
  const prefix = createHash("sha256")
    .update(await realTarget(workspace))
    .digest("hex")
    .slice(0, 16);
  await checkAbandoned(prefix);
  const baseline: Baseline = (await readStored(prefix))[0]?.[1] ?? (await takeBaseline(workspace));
  const file = path.join(storeFolder(), `${prefix}-${newId()}.json`);
  open.add(file);
  await mkdir(storeFolder(), { recursive: true, mode: 0o700 });
  await writeFile(`${file}.part`, JSON.stringify({ ...baseline, host: hostname(), pid: process.pid }));
  await rename(`${file}.part`, file);
  return {
    check: () => revertChanges(baseline),
    async close() {
      try {
        const reverted = await revertChanges(baseline);
        await rm(file, { force: true });
        return reverted;
      } finally {
        open.delete(file);
      }
    },
  };
}

/** For the model. Empty when nothing was taken back. */
export function revertedNote(files: string[]): string {
  if (files.length === 0) return "";
  const names = JSON.stringify([...new Set(files)].slice(0, 10));
  return `[Changes to ${names} were taken back, and kept beside each as *.blocked-*. A command in the sandbox may not change git's configuration or hooks, AGENTS.md, skills or agent files. The write and edit tools can, if the user approves.]`;
}
