import { randomFor } from "./random";

/** One piece of work that a user hands in. Its name is its whole prompt. */
export interface Job {
  name: string;
  via: "task" | "chat" | "firing" | "reminder";
  /** What the model does after its effects. `refused` is a 401, and `cancelled` is cancelled by its user. */
  does: "answer" | "fan out" | "background" | "refused" | "cancelled";
  /** Shell commands, one a step, that each append a line of their own to one file. */
  effects: number;
  /** Whether its commands leave the sandbox, and so wait for approval. */
  asks: boolean;
}

export const CHILDREN = 3;
export const EFFECTS_FILE = "effects.log";
/** The message of the interval schedules that run throughout. */
export const TICK = "tick";

const MIX: [Job["via"], Job["does"]][] = [
  ["task", "answer"],
  ["task", "answer"],
  ["task", "answer"],
  ["chat", "fan out"],
  ["task", "refused"],
  ["task", "cancelled"],
  ["chat", "answer"],
  ["chat", "answer"],
  ["chat", "fan out"],
  ["chat", "background"],
  ["firing", "answer"],
  ["firing", "answer"],
  ["firing", "fan out"],
  ["reminder", "answer"],
];

export function planJobs(seed: number, count: number): Job[] {
  const random = randomFor(seed, "jobs");
  return random.deal(MIX, count).map(([via, does], at) => ({
    name: `job-${at}`,
    via,
    does,
    effects: via === "reminder" ? 0 : random.between(1, 3),
    asks: random.between(1, 10) === 1,
  }));
}

export function childNames(job: Job): string[] {
  const count = job.does === "fan out" ? CHILDREN : job.does === "background" ? 1 : 0;
  return Array.from({ length: count }, (_, at) => `${job.name}.${at}`);
}
