import pLimit from "p-limit";
import type { Clock } from "@/lib/domain/clock";
import { LIMITS } from "@/lib/domain/limits";

/** Checks start this many at a time, which spreads out a popular minute. */
const STARTING_AT_ONCE = 16;
/** After this long a check is only waiting, and lets the next one start. */
const STARTING_MS = 200;

export type CheckSlots = <Result>(scheduleId: string, check: () => Promise<Result>) => Promise<Result>;

/** Bounds a worker's checks. Watches whose last check was slow share slots of their own, and delay only each other. */
export function createCheckSlots(clock: Clock): CheckSlots {
  const starting = pLimit(STARTING_AT_ONCE);
  const regular = pLimit(LIMITS.watchChecksAtOnce);
  const slow = pLimit(LIMITS.slowWatchChecksAtOnce);
  const slowWatches = new Set<string>();

  async function timed<Result>(scheduleId: string, check: () => Promise<Result>): Promise<Result> {
    const endStart = await new Promise<() => void>((grant) => void starting(() => new Promise<void>(grant)));
    const cancelTimer = clock.after(STARTING_MS, endStart);
    const began = clock.now().getTime();
    try {
      return await check();
    } finally {
      cancelTimer();
      endStart();
      if (clock.now().getTime() - began >= LIMITS.slowWatchSeconds * 1000) slowWatches.add(scheduleId);
      else slowWatches.delete(scheduleId);
    }
  }

  return (scheduleId, check) => (slowWatches.has(scheduleId) ? slow : regular)(() => timed(scheduleId, check));
}
