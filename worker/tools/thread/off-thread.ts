import { once } from "node:events";
import pLimit from "p-limit";
import type { Tinypool } from "tinypool";
import { log } from "@/lib/host/log";
import type * as jobs from "./jobs";

type Jobs = Omit<typeof jobs, "THREAD_URL">;

const THREADS = 4;

/** Jobs wait here and not in the pool, which starts no thread for its queue after it has ended an aborted one. */
const limit = pLimit(THREADS);
let pool: Promise<Tinypool> | undefined;

async function startPool(): Promise<Tinypool> {
  const [{ Tinypool }, { THREAD_URL }] = await Promise.all([import("tinypool"), import("./jobs")]);
  // Searches come in bursts, while an idle worker should hold no thread.
  const threads = { minThreads: 0, maxThreads: THREADS, idleTimeout: 15_000 };
  const started = new Tinypool({ filename: THREAD_URL, ...threads, resourceLimits: { maxOldGenerationSizeMb: 512 } });
  return started.on("error", (error: unknown) => log.error({ err: error }, "an idle thread failed"));
}

/**
 * Runs work whose cost its input decides, such as a regular expression, where it can't stall the event loop and can be
 * stopped midway. Null when it took longer than `seconds` or ran out of memory.
 */
export async function offThread<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  { seconds, signal }: { seconds: number; signal: AbortSignal },
): Promise<Awaited<ReturnType<Jobs[Name]>> | null> {
  signal.throwIfAborted();
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  signal.addEventListener("abort", abort);
  const result = limit(async () => {
    const threads = await (pool ??= startPool());
    const timer = setTimeout(abort, seconds * 1000);
    return threads.run(input, { name, signal: stop.signal }).finally(() => clearTimeout(timer));
  });
  try {
    // The race ends a cancelled job that is still waiting for a thread.
    const output = await Promise.race([result, once(stop.signal, "abort").then(() => null)]);
    signal.throwIfAborted();
    return output;
  } catch (error) {
    signal.throwIfAborted();
    if (stop.signal.aborted || (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY") return null;
    throw error;
  } finally {
    signal.removeEventListener("abort", abort);
  }
}
