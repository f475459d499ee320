import { type Cap, type Failure, failures } from "./failures";
import { LIMITS } from "./limits";
import type { Settings } from "./settings";

export type Caps = Pick<Settings, "dailyTokens" | "dailyUsd">;

export interface DaySpending {
  daySpent: number;
  daySpentUsd: number;
}

/** A tree is a task with its children. "Held" is reserved by other runs' open calls. */
export interface Spending extends DaySpending {
  dayHeld: number;
  dayHeldUsd: number;
  /** Whether another run under the caps is at work or about to be. */
  dayShared: boolean;
  budget: number | null;
  treeSpent: number;
  treeHeld: number;
  treeShared: boolean;
}

/** With less room than this for a reply, the call isn't worth its input. */
const LEAST_OUTPUT = 128;
/** A call waits for others to end rather than start with less than this, if it can have it then. */
const USUAL_OUTPUT = 4096;
/** Beside other runs a call takes this part of the free room, which leaves some for those that come later. */
const SHARE = 1 / 8;
/** A reply that outgrew its limit is worth asking for again only with one this many times higher. */
const LEAST_GROWTH = 1.25;
/** With less than this part of a cap left, a call that doesn't fit is no unusually large one. */
const NEARLY_SPENT = 0.1;

export interface PlannedCall {
  inputTokens: number;
  /** Null when the price is unknown. */
  inputUsd: number | null;
  usdPerOutputToken: number;
  /** The output limit that the previous try outgrew. */
  cutAt: number | null;
}

export interface Limit {
  /** Output tokens that fit if nothing else were in flight, and beside what is. */
  alone: number;
  beside: number;
  shared: boolean;
  failure: Failure;
}

export type Verdict =
  | { kind: "go"; outputLimit: number }
  /** It fits only if the calls in flight turn out cheaper than reserved. */
  | { kind: "wait" }
  | { kind: "stop"; failure: Failure };

export function reachedCap({ dailyTokens, dailyUsd }: Caps, spent: DaySpending): Cap | null {
  if (dailyTokens !== null && spent.daySpent >= dailyTokens) return { tokens: dailyTokens };
  return dailyUsd !== null && spent.daySpentUsd >= dailyUsd ? { usd: dailyUsd } : null;
}

function capFailure(cap: Cap, spent: number): Failure {
  const size = "usd" in cap ? cap.usd : cap.tokens;
  if (spent >= size) return failures.dailyCap(cap);
  return (size - spent <= size * NEARLY_SPENT ? failures.nearCap : failures.tooLargeForCap)(cap, spent / size);
}

/** The daily caps and the task's budget, as they bear on one call. */
export function sharedLimits(call: PlannedCall, spending: Spending, caps: Caps): Limit[] {
  const limits: Limit[] = [];
  if (caps.dailyTokens !== null) {
    const alone = caps.dailyTokens - spending.daySpent - call.inputTokens;
    const failure = capFailure({ tokens: caps.dailyTokens }, spending.daySpent);
    limits.push({ alone, beside: alone - spending.dayHeld, shared: spending.dayShared, failure });
  }
  if (caps.dailyUsd !== null) {
    const left = caps.dailyUsd - spending.daySpentUsd - (call.inputUsd ?? 0);
    const tokens = (usd: number): number => (usd > 0 ? usd / call.usdPerOutputToken : 0);
    const failure = capFailure({ usd: caps.dailyUsd }, spending.daySpentUsd);
    const beside = tokens(left - spending.dayHeldUsd);
    limits.push({ alone: tokens(left), beside, shared: spending.dayShared, failure });
  }
  if (spending.budget !== null) {
    const alone = spending.budget - spending.treeSpent - call.inputTokens;
    const failure = failures.budget(spending.budget, spending.treeSpent, call.inputTokens + leastOutput(call));
    limits.push({ alone, beside: alone - spending.treeHeld, shared: spending.treeShared, failure });
  }
  return limits;
}

export function turnLimit(call: PlannedCall, spent: number, limit: number): Limit {
  const alone = limit - spent - call.inputTokens;
  const failure = spent > 0 ? failures.turnLimit(limit) : failures.tooLargeForTurn(limit);
  return { alone, beside: alone, shared: false, failure };
}

function leastOutput({ cutAt }: PlannedCall): number {
  return cutAt === null ? LEAST_OUTPUT : Math.min(Math.ceil(cutAt * LEAST_GROWTH), LIMITS.longReplyTokens);
}

export function judgeBudget(call: PlannedCall, limits: Limit[]): Verdict {
  const reached = limits.find((limit) => limit.alone < leastOutput(call));
  if (reached) return { kind: "stop", failure: reached.failure };
  const wanted = call.cutAt === null ? LIMITS.replyTokens : LIMITS.longReplyTokens;
  const most = Math.min(wanted, ...limits.map((limit) => limit.alone));
  // A second try waits for all that it can have, since a third would pay for the reply yet again.
  const enough = call.cutAt === null ? Math.min(most, USUAL_OUTPUT) : most;
  if (limits.some((limit) => limit.beside < enough)) return { kind: "wait" };
  const shares = limits.map(({ beside, shared }) => (shared ? Math.max(beside * SHARE, enough) : beside));
  return { kind: "go", outputLimit: Math.floor(Math.min(most, ...shares)) };
}
