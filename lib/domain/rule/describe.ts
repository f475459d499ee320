import type { Locale, Words } from "@/lib/i18n/locales";
import { describeCron } from "./describe-cron";
import type { Rule } from "./rule";
import { isKnownZone, toWall } from "./wall-clock";
import { offsetLabel } from "./zone";

const UNITS = [
  { seconds: 86_400, en: "day", zh: "天" },
  { seconds: 3600, en: "hour", zh: "小时" },
  { seconds: 60, en: "minute", zh: "分钟" },
  { seconds: 1, en: "second", zh: "秒" },
];

function describeInterval(seconds: number): Words {
  const parts = UNITS.map((unit, at) => ({
    ...unit,
    count: Math.floor((seconds % (UNITS[at - 1]?.seconds ?? Infinity)) / unit.seconds),
  })).filter(({ count }) => count > 0);
  const [only] = parts;
  if (only?.seconds === seconds) {
    // "Every day" would promise a time of day, which an interval doesn't keep across a clock change.
    return seconds === 86_400
      ? { en: "Every 24 hours", zh: "每 24 小时" }
      : { en: `Every ${only.en}`, zh: `每${only.zh}` };
  }
  return {
    en: `Every ${parts.map(({ count, en }) => `${count} ${en}${count > 1 ? "s" : ""}`).join(" ")}`,
    zh: `每 ${parts.map(({ count, zh }) => `${count} ${zh}`).join(" ")}`,
  };
}

function describeMoment(at: Date, tz: string): Words {
  const [wall, suffix] = isKnownZone(tz) ? [new Date(toWall(at.getTime(), tz)), ""] : [at, " UTC"];
  const clock = wall.toISOString().slice(11, wall.getUTCSeconds() === 0 ? 16 : 19) + suffix;
  const day = `${wall.getUTCFullYear()}年${wall.getUTCMonth() + 1}月${wall.getUTCDate()}日`;
  return {
    en: `Once on ${wall.toUTCString().slice(0, 16).replace(", 0", ", ")} at ${clock}`,
    zh: `${day} 周${"日一二三四五六"[wall.getUTCDay()]} ${clock}，仅一次`,
  };
}

/** The rule in words, without its zone. */
export function describeTimes(rule: Rule, locale: Locale): string {
  if (rule.cronExpr !== null) return describeCron(rule.cronExpr)[locale];
  return (rule.at ? describeMoment(rule.at, rule.tz) : describeInterval(rule.everySeconds ?? 0))[locale];
}

/** "Weekdays at 09:00 (Asia/Shanghai)". An interval is the same in every zone, and names none. */
export function describeRule(rule: Rule, locale: Locale): string {
  const times = describeTimes(rule, locale);
  if (rule.everySeconds !== null) return times;
  // Etc/GMT+8 is eight hours behind, which nobody expects.
  const zone = rule.tz.startsWith("Etc/GMT") ? `${rule.tz} = ${offsetLabel(rule.tz, new Date(0))}` : rule.tz;
  return locale === "zh" ? `${times}（${zone}）` : `${times} (${zone})`;
}
