import { calendarOf } from "./cron";
import { memo } from "./memo";
import type { Rule } from "./rule";
import { DAY } from "./wall-clock";

/** Four years, so that a leap day counts. */
const SAMPLE = { from: Date.UTC(2028, 0, 1), until: Date.UTC(2032, 0, 1), months: 48 };

const cronRunsPerMonth = memo(256, (expr: string): number => {
  const { nextWall, slots } = calendarOf(expr);
  let days = 0;
  for (let wall = nextWall(SAMPLE.from - 1000); wall !== null && wall < SAMPLE.until; days++) {
    wall = nextWall(wall - (wall % DAY) + DAY - 1000);
  }
  return (days * slots.length) / SAMPLE.months;
});

/** In an average month: a whole number from 10 up, two figures below. A one-shot that is still to come counts as 1. */
export function runsPerMonth(rule: Rule, now: Date): number {
  if (rule.at !== null) return rule.at > now ? 1 : 0;
  const monthSeconds = (SAMPLE.until - SAMPLE.from) / SAMPLE.months / 1000;
  const runs =
    rule.cronExpr === null ? monthSeconds / (rule.everySeconds ?? Infinity) : cronRunsPerMonth(rule.cronExpr);
  return runs >= 10 ? Math.round(runs) : Number(runs.toPrecision(2));
}
