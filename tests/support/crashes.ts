import { spawnSync } from "node:child_process";
import { DEAD_AFTER_MS } from "@/lib/db/workers";
import type { Child } from "./child";
import type { ProcessApp } from "./process-app";
import { type Answer, call } from "./scripted-model";

/** Ages a worker's last heartbeat, which spares the test the seconds in which the others would notice its silence. */
export async function declareDead(app: ProcessApp, worker: Child): Promise<void> {
  const seenAt = new Date(Date.now() - 2 * DEAD_AFTER_MS);
  await app.db.worker.updateMany({ where: { pid: worker.pid }, data: { seenAt } });
}

/** kill -9, and a new worker in its place. */
export async function crashAndReplace(app: ProcessApp, worker: Child): Promise<Child> {
  await worker.kill();
  await declareDead(app, worker);
  return app.startWorker();
}

/** An effect that shows if it is repeated, and needs no sandbox: the file must hold "END". */
export function appendLine(filePath: string, line: string): Answer {
  return call("edit", { filePath, oldString: "END", newString: `${line}\nEND` });
}

export function isRunning(commandLine: string): boolean {
  return spawnSync("pgrep", ["-xf", commandLine]).status === 0;
}
