import type { ChildProcess } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { explain } from "./explain";
import { endOf } from "./processes";
import { note, t } from "./terminal";

/** A child that lasted this long was working, so its restart doesn't wait. */
const STEADY_MS = 1500;
const MAX_PAUSE_MS = 5000;

export interface Supervised {
  /** Of the current process; it changes with each restart. */
  pid(): number | undefined;
  stop(): Promise<void>;
}

export type ServiceName = "database" | "worker" | "web";

interface Service {
  name: ServiceName;
  start(): ChildProcess | Promise<ChildProcess>;
  end(child: ChildProcess): Promise<void>;
}

/** Starts a service and restarts it whenever it ends, backing off while it keeps failing. Only the first start throws. */
export async function keepRunning({ name, start, end }: Service): Promise<Supervised> {
  const stopping = new AbortController();
  const stopped = new Promise<null>((resolve) => stopping.signal.addEventListener("abort", () => resolve(null)));
  let child = await start();

  async function watch(): Promise<void> {
    let pauseMs = 0;
    let cause: string | null = null;
    while (!stopping.signal.aborted) {
      const since = performance.now();
      cause ??= await Promise.race([endOf(child), stopped]);
      if (cause === null) break;
      if (performance.now() - since > STEADY_MS) pauseMs = 0;
      note("start.restarting", { service: t(`start.service.${name}`), cause });
      await Promise.race([sleep(pauseMs), stopped]);
      if (stopping.signal.aborted) break;
      pauseMs = Math.min(MAX_PAUSE_MS, pauseMs * 2 + 100);
      try {
        child = await start();
        cause = null;
      } catch (error) {
        cause = explain(error);
      }
    }
    await end(child);
  }

  const watching = watch();
  return {
    pid: () => child.pid,
    stop: () => {
      stopping.abort();
      return watching;
    },
  };
}
