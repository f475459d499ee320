import { invalid } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { inEachLocale, type Words } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";
import { asString, asTyped, quoted } from "../typed";
import type { Mode } from "./mode";

export interface IntervalRule {
  mode: "interval";
  everySeconds: number;
  tz: string;
}

const MONTH_SECONDS = (365.25 / 12) * 86_400;

const UNITS = [
  { unit: "day", seconds: 86_400 },
  { unit: "hour", seconds: 3600 },
  { unit: "minute", seconds: 60 },
  { unit: "second", seconds: 1 },
] as const;

function describeInterval(seconds: number): Words {
  // "Every day" would promise a time of day, which an interval doesn't keep across a clock change.
  if (seconds === 86_400) return words("rule.describe.every", { span: words("rule.describe.hour", { count: 24 }) });
  const single = UNITS.find((unit) => unit.seconds === seconds);
  if (single) return words("rule.describe.everyUnit", { unit: single.unit });
  const parts = UNITS.flatMap(({ unit, seconds: size }, at) => {
    const count = Math.floor((seconds % (UNITS[at - 1]?.seconds ?? Infinity)) / size);
    return count > 0 ? [words(`rule.describe.${unit}`, { count })] : [];
  });
  return words("rule.describe.every", { span: inEachLocale((locale) => parts.map((part) => part[locale]).join(" ")) });
}

function parseEvery(value: unknown): number {
  const text = asString(value);
  const seconds = text.length <= 40 && /^\+?\d+(\.0*)?(e\+?\d+)?$/i.test(asTyped(text)) ? Number(asTyped(text)) : NaN;
  if (seconds >= 1 && seconds <= LIMITS.everySeconds) return seconds;
  throw invalid("every_seconds", "rule.badInterval", { max: LIMITS.everySeconds, value: quoted(value) });
}

export const interval: Mode<IntervalRule> = {
  argument: "every_seconds",
  column: "everySeconds",
  followsZone: false,
  parse: (value, tz) => ({ mode: "interval", everySeconds: parseEvery(value), tz }),
  next: ({ everySeconds }, after) => new Date(after.getTime() + everySeconds * 1000),
  due({ everySeconds }, first, now) {
    const every = everySeconds * 1000;
    const count = Math.max(0, Math.floor((now.getTime() - first.getTime()) / every)) + 1;
    const nth = (n: number): Date => new Date(first.getTime() + (n - 1) * every);
    return { count, last: nth(count), beforeLast: count > 1 ? nth(count - 1) : null, next: nth(count + 1) };
  },
  runsPerMonth: ({ everySeconds }) => MONTH_SECONDS / everySeconds,
  describe: ({ everySeconds }) => describeInterval(everySeconds),
};
