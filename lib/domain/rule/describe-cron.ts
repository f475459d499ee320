import type { Words } from "@/lib/i18n/locales";
import { type Calendar, calendarOf, valuesOf } from "./cron";
import { memo } from "./memo";
import { HOUR, MINUTE } from "./wall-clock";

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS = "January February March April May June July August September October November December".split(" ");
/** By the bits of croner's day-of-week flags. */
const NTH: Words[] = [
  { en: "first", zh: "第一个" },
  { en: "second", zh: "第二个" },
  { en: "third", zh: "第三个" },
  { en: "fourth", zh: "第四个" },
  { en: "fifth", zh: "第五个" },
  { en: "last", zh: "最后一个" },
];
const EVERY_WEEK = 2 ** NTH.length - 1;

const same = (text: string): Words => ({ en: text, zh: text });
const clock = (slot: number): string => new Date(slot).toISOString().slice(11, 16);
const weekday = (day: number): Words => ({ en: WEEKDAYS[day] ?? "", zh: `周${"一二三四五六日"[day]}` });
const month = (number: number): Words => ({ en: MONTHS[number - 1] ?? "", zh: `${number}月` });

function date(day: number): Words {
  const suffix = day > 10 && day < 14 ? "th" : (["th", "st", "nd", "rd"][day % 10] ?? "th");
  return { en: `${day}${suffix}`, zh: `${day}日` };
}

function list(items: Words[]): Words {
  const en = items.map((item) => item.en);
  return {
    en: en.length > 1 ? `${en.slice(0, -1).join(", ")} and ${en.at(-1)}` : en.join(""),
    zh: items.map((item) => item.zh).join("、"),
  };
}

/** Stretches of consecutive values, as first and last. */
function stretches(values: number[]): [number, number][] {
  const ends = values.filter((value) => !values.includes(value + 1));
  return values.filter((value) => !values.includes(value - 1)).map((first, at) => [first, ends[at] ?? first]);
}

/** Three or more in a row read as a range. */
function ranges(values: number[], name: (value: number) => Words): Words[] {
  return stretches(values).flatMap(([first, last]) => {
    const [from, to] = [name(first), name(last)];
    if (last - first < 2) return first === last ? [from] : [from, to];
    return [{ en: `${from.en} to ${to.en}`, zh: `${from.zh}至${to.zh}` }];
  });
}

/** The gap between values that are evenly spaced, else null. */
function stepOf(values: number[]): number | null {
  const [first = 0, second = first] = values;
  return second > first && values.every((value, at) => value === first + at * (second - first)) ? second - first : null;
}

function every(minutes: number): Words {
  const [count, en, zh] = minutes % 60 === 0 ? [minutes / 60, "hour", "小时"] : [minutes, "minute", "分钟"];
  return count === 1 ? { en: `every ${en}`, zh: `每${zh}` } : { en: `every ${count} ${en}s`, zh: `每 ${count} ${zh}` };
}

/** For a job with too many times of day to list. */
function describeCadence({ minutes, hours, slots }: Calendar): Words {
  const step = (stepOf(slots) ?? 0) / MINUTE;
  const [first = 0, last = 0] = [slots[0], slots.at(-1)];
  const past = list(ranges(minutes, (minute) => ({ en: `:${String(minute).padStart(2, "0")}`, zh: `${minute}` })));
  if (step > 0 && step * slots.length === 24 * 60 && first < HOUR) {
    if (first === 0) return every(step);
    return {
      en: `${every(Math.max(step, 60)).en} at ${past.en}`,
      zh: `${every(Math.max(step, 60)).zh}的第 ${past.zh} 分`,
    };
  }
  if (step > 0) {
    return {
      en: `${every(step).en} from ${clock(first)} to ${clock(last)}`,
      zh: `${clock(first)} 至 ${clock(last)} ${every(step).zh}`,
    };
  }
  const minuteStep = stepOf(minutes) ?? 0;
  const inHour =
    minutes[0] === 0 && minuteStep * minutes.length === 60
      ? every(minuteStep)
      : { en: `every hour at ${past.en}`, zh: `每小时的第 ${past.zh} 分` };
  if (hours.length === 24) return inHour;
  if (minutes.length === 1) {
    const times = list(slots.map((slot) => same(clock(slot))));
    return { en: `at ${times.en}`, zh: times.zh };
  }
  const spans = list(stretches(hours).map(([from, to]) => same(`${clock(from * HOUR)}–${clock((to + 1) * HOUR - 1)}`)));
  return { en: `${inHour.en} during ${spans.en}`, zh: `${spans.zh} ${inHour.zh}` };
}

/** Days picked by their place in the month: dates, the last day, the second Monday. */
function daysInMonth({ pattern }: Calendar): Words[] {
  const days = pattern.starDOM ? [] : ranges(valuesOf(pattern.day, 1), date);
  for (const day of valuesOf(pattern.nearestWeekdays, 1)) {
    days.push({ en: `weekday nearest the ${date(day).en}`, zh: `离${day}日最近的工作日` });
  }
  if (pattern.lastWeekday) days.push({ en: "last weekday", zh: "最后一个工作日" });
  if (pattern.lastDayOfMonth) days.push({ en: "last day", zh: "最后一天" });
  return days;
}

/** Null for every day. The English fits after "on". */
function describeDays(calendar: Calendar): Words | null {
  const { pattern } = calendar;
  const flags = pattern.starDOW ? [] : WEEKDAYS.map((_, day) => pattern.dayOfWeek[(day + 1) % 7] ?? 0);
  const weekly = valuesOf(flags.map((flag) => Number(flag === EVERY_WEEK)));
  const nth = flags.flatMap((flag, day) =>
    NTH.filter((_, bit) => flag !== EVERY_WEEK && flag & (1 << bit)).map(({ en, zh }) => ({
      en: `${en} ${weekday(day).en}`,
      zh: zh + weekday(day).zh,
    })),
  );
  const months = valuesOf(pattern.month, 1);
  const named = list(ranges(months, month));
  const scope = months.length === 12 ? { en: "every month", zh: "每月" } : { en: named.en, zh: `每年${named.zh}` };
  const monthly = list([...daysInMonth(calendar), ...nth]);
  const ofMonth = { en: `the ${monthly.en} of ${scope.en}`, zh: scope.zh + monthly.zh.replace(/^(?=\D)/, "的") };

  const plural = list(ranges(weekly, (day) => ({ ...weekday(day), en: `${weekday(day).en}s` })));
  let ofWeek = { en: plural.en, zh: `每${plural.zh}` };
  if (weekly.join("") === "01234") ofWeek = { en: "weekdays", zh: "周一至周五" };
  if (weekly.join("") === "56") ofWeek = { en: "weekends", zh: "每周六、周日" };

  if (monthly.en && weekly.length === 0) return ofMonth;
  if (monthly.en && pattern.useAndLogic) {
    return { en: `${ofMonth.en}, only on ${ofWeek.en}`, zh: `${ofMonth.zh}（仅限${plural.zh}）` };
  }
  const daily = weekly.length % 7 === 0;
  if (months.length < 12) {
    ofWeek = {
      en: `${daily ? "every day" : ofWeek.en} in ${scope.en}`,
      zh: `${scope.zh}的${daily ? "每天" : ofWeek.zh}`,
    };
  } else if (daily) return null;
  return monthly.en ? { en: `${ofMonth.en} and on ${ofWeek.en}`, zh: `${ofMonth.zh}以及${ofWeek.zh}` } : ofWeek;
}

/** "Weekdays at 09:00", "Every 15 minutes from 09:00 to 17:45 on Mondays". Read from the values that will fire. */
export const describeCron = memo(256, (expr: string): Words => {
  const calendar = calendarOf(expr);
  const days = describeDays(calendar);
  let words: Words;
  if (calendar.slots.length <= 4) {
    const times = list(calendar.slots.map((slot) => same(clock(slot))));
    words = { en: `${days?.en ?? "every day"} at ${times.en}`, zh: `${days?.zh ?? "每天"} ${times.zh}` };
  } else {
    const cadence = describeCadence(calendar);
    const everyDay = /^\d/.test(cadence.zh) ? `每天 ${cadence.zh}` : cadence.zh;
    words = days
      ? { en: `${cadence.en} on ${days.en}`, zh: `${days.zh}，${cadence.zh}` }
      : { ...cadence, zh: everyDay };
  }
  return { en: words.en.charAt(0).toUpperCase() + words.en.slice(1), zh: words.zh };
});
