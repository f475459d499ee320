import { EventEmitter, once } from "node:events";
import { listen, type Listener } from "@/lib/db/listen";
import { messageOf } from "@/lib/domain/errors";

export type Check<Value> = () => Value | Promise<Value>;

const TOPICS = ["thread", "schedule", "card", "card_changed", "run", "approval", "delivery", "settings"] as const;
/** Files and processes send no NOTIFY. */
const UNPROMPTED_MS = 250;
const GIVE_UP_MS = 90_000;

/** Waits for a state of the database, looking again at each of its hints. */
export class Waiter {
  #listener: Promise<Listener> | undefined;
  #events = new EventEmitter().setMaxListeners(0);
  #timer = setInterval(() => this.#events.emit("hint"), UNPROMPTED_MS).unref();

  constructor(readonly databaseUrl: string) {}

  async until<Value>(check: Check<Value>): Promise<NonNullable<Value>> {
    // Made before any wait, so that its stack names the test's line.
    const failure = new Error();
    await (this.#listener ??= this.#listen());
    const deadline = Date.now() + GIVE_UP_MS;
    while (Date.now() < deadline) {
      const hinted = once(this.#events, "hint");
      try {
        const value = await check();
        if (value) return value;
        failure.message = `Gave up waiting: ${String(check)} gives ${JSON.stringify(value)}`;
      } catch (error) {
        failure.message = `Gave up waiting: ${messageOf(error)}`;
        failure.cause = error;
      }
      await hinted;
    }
    throw failure;
  }

  /** Whoever still waits is left waiting, so that a failed test can't look at the next one's database. */
  async close(): Promise<void> {
    clearInterval(this.#timer);
    await (await this.#listener)?.close();
  }

  async #listen(): Promise<Listener> {
    const listener = await listen(this.databaseUrl);
    for (const topic of TOPICS) listener.on(topic, () => this.#events.emit("hint"));
    return listener;
  }
}
