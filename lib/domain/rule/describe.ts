import { inEachLocale, type Locale, type Words } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";
import { describeCron } from "./describe-cron";
import type { Rule } from "./rule";
import { isKnownZone, toWall } from "./wall-clock";
import { offsetLabel } from "./zone";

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

function describeMoment(at: Date, tz: string): Words {
  const [wall, suffix] = isKnownZone(tz) ? [new Date(toWall(at.getTime(), tz)), ""] : [at, " UTC"];
  const name = (part: "weekday" | "month"): Words =>
    inEachLocale((locale) => wall.toLocaleDateString(locale, { [part]: "short", timeZone: "UTC" }));
  return words("rule.describe.once", {
    year: wall.getUTCFullYear(),
    month: name("month"),
    day: wall.getUTCDate(),
    weekday: name("weekday"),
    time: wall.toISOString().slice(11, wall.getUTCSeconds() === 0 ? 16 : 19) + suffix,
  });
}

/** The rule in words, without its zone. */
export function describeTimes(rule: Rule, locale: Locale): string {
  if (rule.cronExpr !== null) return describeCron(rule.cronExpr)[locale];
  return (rule.at ? describeMoment(rule.at, rule.tz) : describeInterval(rule.everySeconds ?? 0))[locale];
}

/** "At 09:00, every day (Asia/Shanghai)". An interval is the same in every zone, and names none. */
export function describeRule(rule: Rule, locale: Locale): string {
  const times = describeTimes(rule, locale);
  if (rule.everySeconds !== null) return times;
  // Etc/GMT+8 is eight hours behind, which nobody expects.
  const zone = rule.tz.startsWith("Etc/GMT") ? `${rule.tz} = ${offsetLabel(rule.tz, new Date(0))}` : rule.tz;
  return words("rule.describe.inZone", { times, zone })[locale];
}
