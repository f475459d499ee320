import { inEachLocale, type Words } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";
import { parseAt, requireFuture } from "../at";
import { isKnownZone, toWall } from "../wall-clock";
import type { Mode } from "./mode";

export interface OnceRule {
  mode: "once";
  at: Date;
  tz: string;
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

export const once: Mode<OnceRule> = {
  argument: "at",
  column: "at",
  followsZone: false,
  parse: (value, tz, now) => ({ mode: "once", at: requireFuture(parseAt(value, tz), tz, now), tz }),
  next: ({ at }, after) => (at > after ? at : null),
  due: (_rule, first) => ({ count: 1, last: first, beforeLast: null, next: null }),
  runsPerMonth: ({ at }, now) => (at > now ? 1 : 0),
  describe: ({ at, tz }) => describeMoment(at, tz),
};
