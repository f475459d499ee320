import { CLOCK_SLACK_MS, correctClock } from "@/lib/engine/clock/correct";
import type { Runtime } from "@/worker/runtime";
import { type Service, startDueLoop } from "./due-loop";

const LOOK_MS = 1000;
/** The clock that was wrong may have been another machine's. */
const CHECK_MS = 300_000;
/** Transactions that were under way at the step may still commit the old time. */
const AFTER_STEP_MS = 5000;

/** Looks for times that a wrong clock has left in the future: at start, when the clock steps back, and now and then. */
export function startClockCheck({ db, cooldowns }: Runtime): Service {
  let lastLook = 0;
  let dueAt = 0;
  return startDueLoop(db.clock, "clock check", async () => {
    const now = db.clock.now().getTime();
    const steppedBack = now < lastLook - CLOCK_SLACK_MS;
    if (steppedBack) cooldowns.clear();
    if (steppedBack || now >= dueAt) {
      await correctClock(db);
      dueAt = now + (steppedBack ? AFTER_STEP_MS : CHECK_MS);
    }
    // The clock may have jumped, either way, during the check.
    const after = db.clock.now().getTime();
    lastLook = Math.max(now, after);
    return new Date(after + LOOK_MS);
  });
}
