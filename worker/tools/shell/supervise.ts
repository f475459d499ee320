import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/domain/errors";

/** Gives a reason to stop a command, or null. */
export type Check = () => Promise<string | null>;

const LEAST_PAUSE_MS = 250;
/** A check takes at most this share of the time, however large the folder that it reads. */
const SHARE = 1 / 20;

async function repeat(check: Check, ended: AbortSignal): Promise<string | null> {
  for (let pause = LEAST_PAUSE_MS; ;) {
    // Aborting is the only way in which this rejects.
    if (await sleep(pause, false, { signal: ended }).catch(() => true)) return null;
    const started = performance.now();
    const reason = await check().catch((error: unknown) => `it could not be supervised (${messageOf(error)})`);
    if (reason) return reason;
    pause = Math.max(LEAST_PAUSE_MS, (performance.now() - started) / SHARE);
  }
}

/** Repeats the checks until one gives a reason, and then calls `kill`. `end` waits for them, and gives that reason. */
export function supervise(checks: Check[], kill: () => void): { end(): Promise<string | undefined> } {
  const ended = new AbortController();
  const running = checks.map(async (check) => {
    const reason = await repeat(check, ended.signal);
    if (reason) kill();
    return reason;
  });
  return {
    async end() {
      ended.abort();
      return (await Promise.all(running)).find((reason) => reason !== null);
    },
  };
}
