import { fork } from "node:child_process";
import { once } from "node:events";
import { Changes } from "@/tests/support/latch";
import type { ToolSpec } from "@/worker/agent/model/types";

/** A prompt is this as JSON: it tells the scripted model how to behave. */
export interface Work {
  tag: string;
  steps?: number;
  replyMs?: number;
}

export interface Shape {
  system: string;
  tools: ToolSpec[];
}

export interface Arrival {
  tag: string;
  step: number;
  at: number;
  bytes: number;
  shape?: Shape;
}

export interface Model {
  env: Record<string, string>;
  /** Waits for `count` requests with this tag. */
  arrivals(tag: string, count: number): Promise<Arrival[]>;
  stop(): void;
}

/** In a process of its own, so that neither it nor the bench's own work delays the other. */
export async function startModel(): Promise<Model> {
  const child = fork(new URL("model-process.ts", import.meta.url));
  const [env] = (await once(child, "message")) as [Record<string, string>];
  const byTag = new Map<string, Arrival[]>();
  const changes = new Changes();
  const of = (tag: string): Arrival[] => byTag.get(tag) ?? byTag.set(tag, []).get(tag) ?? [];
  child.on("message", (arrival: Arrival) => {
    of(arrival.tag).push(arrival);
    changes.announce();
  });
  return {
    env,
    async arrivals(tag, count) {
      await changes.until(() => of(tag).length >= count);
      return of(tag);
    },
    stop: () => child.disconnect(),
  };
}
