import { type Failure, failures } from "./failures";
import type { Settings } from "./settings";

export type Caps = Pick<Settings, "dailyTokens" | "dailyUsd">;

/** A tree is a task with its children. "Held" is reserved by other runs' calls in flight. */
export interface Spending {
  budget: number | null;
  treeSpent: number;
  treeHeld: number;
  daySpent: number;
  dayHeld: number;
  daySpentUsd: number;
  dayHeldUsd: number;
}

/** Output tokens reserved for a call. Where less is left, the call's output is limited to that. */
export const OUTPUT_ALLOWANCE = 4096;
/** With less room than this for a reply, the call isn't worth its input. */
const LEAST_OUTPUT = 128;

export interface PlannedCall {
  inputTokens: number;
  /** Both 0 when the price is unknown. */
  inputUsd: number;
  usdPerOutputToken: number;
}

export type Verdict =
  | { kind: "go"; maxOutputTokens?: number }
  /** It fits only if the calls in flight turn out cheaper than reserved. */
  | { kind: "wait" }
  | { kind: "stop"; failure: Failure; daily: boolean };

interface Limit {
  /** Output tokens that fit if nothing else were in flight, and beside what is. */
  alone: number;
  beside: number;
  failure: Failure;
  daily: boolean;
}

function limitsOn(call: PlannedCall, spending: Spending, caps: Caps): Limit[] {
  const limits: Limit[] = [];
  if (caps.dailyTokens !== null) {
    const alone = caps.dailyTokens - spending.daySpent - call.inputTokens;
    const failure = failures.dailyCap({ tokens: caps.dailyTokens });
    limits.push({ alone, beside: alone - spending.dayHeld, failure, daily: true });
  }
  if (caps.dailyUsd !== null) {
    const left = caps.dailyUsd - spending.daySpentUsd - call.inputUsd;
    const tokens = (usd: number): number => (usd > 0 ? usd / call.usdPerOutputToken : 0);
    const failure = failures.dailyCap({ usd: caps.dailyUsd });
    limits.push({ alone: tokens(left), beside: tokens(left - spending.dayHeldUsd), failure, daily: true });
  }
  if (spending.budget !== null) {
    const alone = spending.budget - spending.treeSpent - call.inputTokens;
    const failure = failures.budget(spending.budget, spending.treeSpent, call.inputTokens + LEAST_OUTPUT);
    limits.push({ alone, beside: alone - spending.treeHeld, failure, daily: false });
  }
  return limits;
}

export function judgeBudget(call: PlannedCall, spending: Spending, caps: Caps): Verdict {
  const limits = limitsOn(call, spending, caps);
  const reached = limits.find((limit) => limit.alone < LEAST_OUTPUT);
  if (reached) return { kind: "stop", failure: reached.failure, daily: reached.daily };
  if (limits.some((limit) => limit.beside < Math.min(limit.alone, OUTPUT_ALLOWANCE))) return { kind: "wait" };
  const room = Math.floor(Math.min(...limits.map((limit) => limit.beside)));
  return room < OUTPUT_ALLOWANCE ? { kind: "go", maxOutputTokens: room } : { kind: "go" };
}
