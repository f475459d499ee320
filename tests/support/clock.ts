import type { Clock } from "@/lib/domain/clock";

interface Timer {
  dueAt: number;
  callback: () => void;
  handle?: NodeJS.Timeout;
}

/** Runs at the system clock's pace, so that services' short pauses end by themselves, and jumps ahead when told. */
export class TestClock implements Clock {
  #aheadMs = 0;
  #timers = new Set<Timer>();

  now(): Date {
    return new Date(Date.now() + this.#aheadMs);
  }

  after(ms: number, callback: () => void): () => void {
    const timer: Timer = { dueAt: this.now().getTime() + ms, callback };
    this.#timers.add(timer);
    this.#arm(timer);
    return () => {
      clearTimeout(timer.handle);
      this.#timers.delete(timer);
    };
  }

  /** Each timer that it passes fires once, at the new time, as when a machine wakes from sleep. */
  advance(ms: number): void {
    this.#aheadMs += Math.max(ms, 0);
    for (const timer of [...this.#timers].toSorted((a, b) => a.dueAt - b.dueAt)) this.#arm(timer);
  }

  /** As when a wrong clock is corrected: timers keep the time that they have left. */
  setBack(ms: number): void {
    this.#aheadMs -= ms;
    for (const timer of this.#timers) timer.dueAt -= ms;
  }

  /** A time that has passed changes nothing. */
  advanceTo(time: Date | string): void {
    this.advance(new Date(time).getTime() - this.now().getTime());
  }

  /** Back to the system's time, with no timers. */
  reset(): void {
    for (const timer of this.#timers) clearTimeout(timer.handle);
    this.#timers.clear();
    this.#aheadMs = 0;
  }

  #arm(timer: Timer): void {
    clearTimeout(timer.handle);
    const fire = (): void => {
      this.#timers.delete(timer);
      timer.callback();
    };
    timer.handle = setTimeout(fire, Math.max(timer.dueAt - this.now().getTime(), 0));
  }
}
