import { isOutage } from "@/lib/db/errors";
import type { Clock } from "@/lib/domain/clock";
import { log } from "@/lib/host/log";

export interface Service {
  stop(): Promise<void>;
}

export interface DueLoop extends Service {
  /** Ticks again as soon as possible. */
  poke(): void;
}

/** Timers don't count time spent suspended, nor follow a clock that is set, so a long sleep is split up. */
const LONGEST_SLEEP_MS = 30_000;
/** A row that is due but locked by another worker must not make this one spin. */
const SHORTEST_SLEEP_MS = 2;
const AFTER_ERROR_MS = 1000;

/** Runs `tick`, never twice at once, at the time that it last returned and whenever `poke` is called. */
export function startDueLoop(clock: Clock, name: string, tick: () => Promise<Date | null>): DueLoop {
  let cancelTimer = (): void => {};
  let running: Promise<void> | null = null;
  let again = false;
  let stopped = false;

  async function tickOnce(): Promise<number> {
    try {
      const next = await tick();
      return Math.min(
        Math.max((next?.getTime() ?? Infinity) - clock.now().getTime(), SHORTEST_SLEEP_MS),
        LONGEST_SLEEP_MS,
      );
    } catch (error) {
      // The heartbeat reports an outage, once for all services.
      log[isOutage(error) ? "debug" : "error"]({ err: error, service: name }, "a service failed and will try again");
      return AFTER_ERROR_MS;
    }
  }

  function poke(): void {
    again = running !== null;
    if (again || stopped) return;
    cancelTimer();
    running = tickOnce().then((sleepMs) => {
      running = null;
      if (again) poke();
      else if (!stopped) cancelTimer = clock.after(sleepMs, poke);
    });
  }

  queueMicrotask(poke);
  return {
    poke,
    async stop() {
      stopped = true;
      cancelTimer();
      await running;
    },
  };
}
