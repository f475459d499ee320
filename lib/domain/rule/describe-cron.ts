import type { CronPattern } from "croner";
import { CRON_IN_WORDS } from "@/lib/i18n/cron";
import { inEachLocale, type Words } from "@/lib/i18n/locales";
import { calendarOf, valuesOf } from "./cron";
import { memo } from "./memo";

// cronstrue reads less syntax than croner, and calls */45 "every 45 minutes" although it fires at :00 and :45.
// So it is given an expression rebuilt from the values that will fire.

/** By the bits of croner's day-of-week flags. */
const NTH = ["#1", "#2", "#3", "#4", "#5", "L"];
const EVERY_WEEK = 2 ** NTH.length - 1;

/** Three or more in a row become a range. */
function listField(values: number[]): string {
  const lasts = values.filter((value) => !values.includes(value + 1));
  const firsts = values.filter((value) => !values.includes(value - 1));
  return firsts
    .map((first, at) => {
      const last = lasts[at] ?? first;
      return last === first ? first : `${first}${last - first > 1 ? "-" : ","}${last}`;
    })
    .join(",");
}

/** A step only where it stays even from one hour or day to the next. */
function timeField(values: number[], size: number): string {
  if (values.length === size) return "*";
  const step = size / values.length;
  const even = values.length > 1 && values.every((value, at) => value === at * step);
  return even ? `*/${step}` : listField(values);
}

/** cronstrue takes W only on its own, so such days are separate fields. */
function monthDayFields(pattern: CronPattern): string[] {
  if (pattern.starDOM) return ["*"];
  const dates = [listField(valuesOf(pattern.day, 1)), pattern.lastDayOfMonth ? "L" : ""].filter(Boolean).join(",");
  const nearest = valuesOf(pattern.nearestWeekdays, 1).map((day) => `${day}W`);
  return [dates, ...nearest, pattern.lastWeekday ? "LW" : ""].filter(Boolean);
}

/** Monday is 1 and Sunday 7. Days such as "the second Monday" are separate fields. */
function weekdayFields(pattern: CronPattern): string[] {
  if (pattern.starDOW) return ["*"];
  const flags = [1, 2, 3, 4, 5, 6, 0].map((day) => pattern.dayOfWeek[day] ?? 0);
  const weekly = listField(
    valuesOf(
      flags.map((flag) => Number(flag === EVERY_WEEK)),
      1,
    ),
  );
  const nth = flags.flatMap((flag, at) =>
    NTH.filter((_, bit) => flag !== EVERY_WEEK && flag & (1 << bit)).map((suffix) => `${(at + 1) % 7}${suffix}`),
  );
  return [weekly, ...nth].filter(Boolean);
}

/** "At 09:00, Monday through Friday". */
export const describeCron = memo(256, (expr: string): Words => {
  const { minutes, hours, pattern } = calendarOf(expr);
  const minute = timeField(minutes, 60);
  const fewTimes = minutes.length === 1 && hours.length <= 4;
  // With several minutes, a lone hour would be read out as "at 09:00"; as 9-9 it is "between 09:00 and 09:59".
  const hour = (fewTimes ? hours.join(",") : timeField(hours, 24)).replace(
    /(?<=^|,)\d+(?=,|$)/g,
    minutes.length > 1 ? "$&-$&" : "$&",
  );
  const months = valuesOf(pattern.month, 1);
  const month = months.length === 12 ? "*" : listField(months);
  const exprs = monthDayFields(pattern).flatMap((day) =>
    weekdayFields(pattern).map((weekday) => [minute, hour, day, month, weekday].join(" ")),
  );
  // Verbose adds "every day", without which "At 09:00" reads as once.
  const options = {
    use24HourTimeFormat: true,
    verbose: !hour.startsWith("*"),
    logicalAndDayFields: pattern.useAndLogic,
  };
  return inEachLocale((locale) => exprs.map((one) => CRON_IN_WORDS[locale](one, options)).join("; "));
});
