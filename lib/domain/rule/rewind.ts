import { startOfNextDay } from "../day";
import { nextFire } from "./fire-times";
import type { Rule } from "./rule";

/** Whether the rule could have given `next` as its next time at `now`. A cap holds a one-shot until `capZone`'s midnight. */
export function explains(rule: Rule, next: Date, now: Date, capZone: string): boolean {
  return next <= (nextFire(rule, now) ?? startOfNextDay(now, capZone));
}

/** The first time after `now`, for a rule whose next time `ahead` came from a wrong clock. An interval keeps its beat. */
export function rewound(rule: Rule, ahead: Date, now: Date): Date {
  if (rule.mode !== "interval") return nextFire(rule, now) ?? now;
  const every = rule.everySeconds * 1000;
  return new Date(ahead.getTime() - Math.floor((ahead.getTime() - now.getTime() - 1) / every) * every);
}
