import { format } from "node:util";
import { vi } from "vitest";
import type { Db } from "@/lib/db/client";
import type { Service } from "@/worker/services/due-loop";
import { startWorker } from "@/worker/start";
import { App } from "./app";
import type { TestClock } from "./clock";
import { type Env, forgetSecrets } from "./env";
import { wipe } from "./wipe";

/** Tests use it in turn, since a new database, client and pool cost more than most tests do. */
export interface SharedDatabase {
  url: string;
  db: Db;
  clock: TestClock;
}

/** The worker's real services run in the test's process, on a clock that the test can advance. */
export class InProcessApp extends App<Service> {
  readonly clock: TestClock;
  #running = new Set<Promise<Service>>();
  #lines: string[] = [];
  #keep = (...parts: unknown[]): void => void this.#lines.push(format(...parts));
  /** The logger writes through the console. */
  #console = vi.spyOn(console, "log").mockImplementation(this.#keep);

  constructor({ url, db, clock }: SharedDatabase, env: Env) {
    super(url, db, env);
    this.clock = clock;
    process.on("warning", this.#keep);
  }

  /** There is one environment, so `env` holds for the whole app from now on. */
  protected async launch(env: Env): Promise<Service> {
    this.setEnv(env);
    forgetSecrets();
    const started = startWorker(this.db);
    this.#running.add(started);
    const worker = await started;
    return { stop: async () => void (this.#running.delete(started) && (await worker.stop())) };
  }

  protected logLines(): string[][] {
    return [this.#lines];
  }

  protected async stopWorkers(): Promise<void> {
    await Promise.all([...this.#running].map(async (started) => (await started).stop()));
  }

  override async close(): Promise<void> {
    await super.close();
    this.#console.mockRestore();
    process.off("warning", this.#keep);
    this.clock.reset();
    await wipe(this.db);
  }
}
