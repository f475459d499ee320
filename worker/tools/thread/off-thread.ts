import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import type { Jobs } from "./entry";

const IDLE_MS = 15_000;
const MEMORY = { maxOldGenerationSizeMb: 512 };

const limit = pLimit(4);
const idle = new Map<Worker, NodeJS.Timeout>();

/**
 * Runs work whose cost its input decides, such as a regular expression, where it can't stall the event loop and can be
 * stopped midway. Null when it took longer than `seconds` or ran out of memory.
 */
export function offThread<Name extends keyof Jobs>(
  job: Name,
  input: Parameters<Jobs[Name]>[0],
  { seconds, signal }: { seconds: number; signal: AbortSignal },
): Promise<ReturnType<Jobs[Name]> | null> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    let stop: (() => void) | undefined;
    function abort(): void {
      stop?.();
      reject(signal.reason);
    }
    signal.addEventListener("abort", abort);
    limit(async () => {
      const { THREAD_URL, THREAD_MARK } = await import("./entry");
      signal.throwIfAborted();
      const thread = takeIdle() ?? new Worker(new URL(THREAD_URL), { workerData: THREAD_MARK, resourceLimits: MEMORY });
      stop = () => void thread.terminate();
      const timer = setTimeout(stop, seconds * 1000);
      const output = await answerOf<ReturnType<Jobs[Name]>>(thread, { job, input }).finally(() => {
        clearTimeout(timer);
        signal.removeEventListener("abort", abort);
      });
      if (output !== null && !signal.aborted) keepWarm(thread);
      return output;
    }).then(resolve, reject);
  });
}

function answerOf<Output>(thread: Worker, message: unknown): Promise<Output | null> {
  return new Promise((resolve, reject) => {
    thread.removeAllListeners("exit").removeAllListeners("error");
    thread.once("message", resolve);
    thread.once("exit", () => {
      idle.delete(thread);
      resolve(null);
    });
    thread.once("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") reject(error);
    });
    thread.postMessage(message, []);
  });
}

function takeIdle(): Worker | null {
  for (const [thread, timer] of idle) {
    clearTimeout(timer);
    idle.delete(thread);
    thread.ref();
    return thread;
  }
  return null;
}

/** Searches come in bursts, while an idle worker should hold no thread. */
function keepWarm(thread: Worker): void {
  thread.unref();
  const timer = setTimeout(() => {
    idle.delete(thread);
    void thread.terminate();
  }, IDLE_MS);
  idle.set(thread, timer.unref());
}
