/** A point where a test holds something up until it has arranged the race it wants. */
export interface Latch {
  /** Awaited by the side that is held. */
  wait(): Promise<void>;
  /** Resolves once `count` callers have come to wait. */
  reached(count?: number): Promise<void>;
  open(): void;
}

export function latch(): Latch {
  const changes = new Changes();
  let waiters = 0;
  let opened = false;
  return {
    async wait() {
      waiters += 1;
      changes.announce();
      await changes.until(() => opened);
    },
    async reached(count = 1) {
      await changes.until(() => waiters >= count);
    },
    open() {
      opened = true;
      changes.announce();
    },
  };
}

/** Lets waiters look again whenever some state in memory has changed. */
export class Changes {
  #waiters: (() => void)[] = [];

  announce(): void {
    for (const wake of this.#waiters.splice(0)) wake();
  }

  async until(holds: () => boolean): Promise<void> {
    while (!holds()) await new Promise<void>((wake) => this.#waiters.push(wake));
  }
}
