import { groupsIn, type Leftover, type Phrase, UNSUPPORTED } from "../grammar";
import { type MonthDay, negated, type Period, weekdayRange, type When } from "../when";
import { PERIOD } from "./clock";
import {
  AND,
  EVERY,
  FULL_MONTH,
  FULL_WEEKDAY,
  LONG_UNIT,
  MONTH,
  monthOf,
  NUMBER_WORD,
  numberOf,
  ORDINAL,
  phrase,
  readSpan,
  SPAN,
  THROUGH,
  WEEKDAY,
  weekdayOf,
} from "./words";

export const WORKDAY = "(?:week|work|working|business) ?day";
export const TOMORROW = "(?:tomorrow|tmrw?|tmw|tomoz|2morrow|2moro)";

const ON = "(?:on )?";
const THE = "(?:on )?(?:the )?";
const DAY_RUN = `${WEEKDAY}s?(?:${THROUGH}${WEEKDAY}s?)?`;
export const WEEKDAYS = `${DAY_RUN}(?:(?:${AND}| )(?:on |every )?${DAY_RUN}){0,6}`;
const DATE = `(?:${ORDINAL}|\\d\\d?(?![:\\d]|\\.\\d| ?[ap]\\.?m\\b))`;
const YEAR = "(?:,? (20[2-9]\\d|20[01]\\d(?! ?h)))?";
const MONTH_DAY = `(?:(?:first|1st|last) ${WORKDAY}|last(?: day)?|${ORDINAL}(?: day)?)`;
const MONTH_DAYS = `${MONTH_DAY}(?:${AND}(?:the )?${MONTH_DAY}){0,8}`;
const NTH_WEEKDAY = `(first|second|third|fourth|fifth|last|1st|2nd|3rd|4th|5th) (${WEEKDAY})`;
const OF_MONTH = `(?: (?:of |in )?((?:the|this|next|a|${EVERY}) month|month|${MONTH}))`;

export function weekdaysIn(text: string): number[] {
  return groupsIn(text, `(${WEEKDAY})s?(?:${THROUGH}(${WEEKDAY}))?`).flatMap(([from = "", to]) =>
    weekdayRange(weekdayOf(from), weekdayOf(to || from)),
  );
}

function monthDaysIn(text: string): MonthDay[] {
  return groupsIn(text, `(${MONTH_DAY})`).map(([day = ""]) => {
    if (new RegExp(WORKDAY).test(day)) return day.startsWith("last") ? "LW" : "1W";
    return day.startsWith("last") ? "L" : numberOf(day.replace(" day", ""));
  });
}

function inMonth(text: string, every = ""): When {
  if (!text.endsWith("month")) return text ? { month: monthOf(text), ...(every && { every: "year" }) } : {};
  if (every || /^e/.test(text)) return { every: "month" };
  return /^(?:this|next)/.test(text) ? { monthsAhead: text.startsWith("next") ? 1 : 0 } : {};
}

function nthOf(nth: string, weekday: string): When {
  return { nth: nth === "last" ? nth : numberOf(nth), weekdays: [weekdayOf(weekday)] };
}

function dateOf(year: string, month: number, day: string): When {
  return { month, monthDays: [numberOf(day)], ...(year && { year: Number(year.padStart(4, "20")) }) };
}

function numericDate([first = "", second = "", year = ""]: string[]): When | Leftover {
  if (Number(first) > 12) return dateOf(year, Number(second), first);
  return Number(second) > 12 || first === second ? dateOf(year, Number(first), second) : { leftover: "dateOrder" };
}

function isoDate([year = "", month, day = "", hour, minute, zone]: string[]): When {
  return {
    ...dateOf(year, Number(month), day),
    ...(hour && { clocks: [{ hour: Number(hour), minute: Number(minute), exact: true }] }),
    ...(zone && { zone: { name: zone } }),
  };
}

export const DAY_PHRASES: Phrase[] = [
  phrase(`(?:in|after) (\\d{1,3}|an?|${NUMBER_WORD}) ${WORKDAY}s?|${THE}next ${WORKDAY}`, ([count]) => ({
    workdaysAhead: numberOf(count || "1"),
  })),
  phrase(
    `(?:in |after |\\+)(?:about |around |exactly |another )?(${SPAN})(?:'s? time| time| from (?:now|today))?(?! (?:from|after|before) (?:${TOMORROW}|${WEEKDAY}|\\d))`,
    ([span = ""]) => ({
      delay: readSpan(span),
    }),
  ),
  phrase(`(${SPAN}) (?:from (?:now|today)|later)`, ([span = ""]) => ({ delay: readSpan(span) })),
  phrase(`(?:the )?day after ${TOMORROW}|overmorrow`, () => ({ daysAhead: 2 })),
  phrase(
    `(?:in )?(${SPAN}) (before|after|from)(?= (?:\\d|noon|midnight|next |${TOMORROW}|${WEEKDAY}|${MONTH} \\d))`,
    ([span = "", way]) => ({
      shift: way === "before" ? negated(readSpan(span)) : readSpan(span),
    }),
  ),
  phrase(
    `${SPAN} (?:ago|before(?:hand)?|earlier|prior|ahead|in advance)|in (?:a few|several|some) ${LONG_UNIT}`,
    UNSUPPORTED,
  ),
  phrase(`(?<=^|^me )(${SPAN})(?! of)(?<!(?:[2-9]|\\d\\d)[ -](?:minute|hour|day|week))`, ([span = ""]) => ({
    delay: readSpan(span),
  })),
  phrase(TOMORROW, () => ({ daysAhead: 1 })),
  phrase("(?:later )?today", () => ({ daysAhead: 0 })),
  phrase("yesterday", () => ({ daysAhead: -1 })),
  phrase("(?:later )?(?:tonight|tonite)", () => ({ daysAhead: 0, period: "night" })),
  phrase(`(?:later )?this (${PERIOD})`, ([name]) => ({ daysAhead: 0, period: name as Period })),

  phrase(`${THE}(${EVERY} )?${NTH_WEEKDAY}${OF_MONTH}`, ([every, nth = "", day = "", month = ""]) => ({
    ...nthOf(nth, day),
    ...inMonth(month, every),
  })),
  phrase(`${EVERY} (first|third|fourth|last|1st|3rd|4th) (${WEEKDAY})`, ([nth = "", day = ""]) =>
    /third|fourth|\d[rt][dh]/.test(nth) ? UNSUPPORTED() : { ...nthOf(nth, day), every: "month" },
  ),
  phrase(`(?:on )?the ${NTH_WEEKDAY}`, ([nth = "", day = ""]) => nthOf(nth, day), "follower"),
  phrase(
    `${ON}(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:[t ](\\d\\d):(\\d\\d)(?::00(?:\\.0+)?)?(?! ?[ap]\\.?m\\b)(z|[+-]\\d\\d:?\\d\\d)?)?`,
    isoDate,
  ),
  phrase(`${ON}(${EVERY} )?(${MONTH}) ?(?:the )?(${DATE})${YEAR}`, ([every, month = "", day = "", year = ""]) => ({
    ...dateOf(year, monthOf(month), day),
    ...(every && { every: "year" }),
  })),
  phrase(
    `${THE}(${EVERY} )?(${DATE})(?:\\.? ?|-| of )(${MONTH})(?:-(?=20))?${YEAR.replace(",? ", ",? ?")}`,
    ([every, day = "", month = "", year = ""]) => ({
      ...dateOf(year, monthOf(month), day),
      ...(every && { every: "year" }),
    }),
  ),
  phrase(`${THE}(${EVERY} )?(${MONTH_DAYS})${OF_MONTH}`, ([every, days = "", month = ""]) => ({
    monthDays: monthDaysIn(days),
    ...inMonth(month, every),
  })),
  phrase(`(?:(?:at|on) )?(?:the )?end${OF_MONTH}|(?:at )?month[ -]end`, ([month = ""]) => ({
    monthDays: ["L"],
    ...inMonth(month),
  })),
  phrase(`${ON}(\\d\\d?)\\.(\\d\\d?)\\.(20\\d\\d|\\d\\d)?`, ([day = "", month, year = ""]) =>
    dateOf(year, Number(month), day),
  ),
  phrase(`${ON}(\\d\\d?)[/-](\\d\\d?)[/-](20\\d\\d|\\d\\d)`, numericDate),
  phrase("on (\\d\\d?)[/.-](\\d\\d?)", numericDate),
  phrase("(?!24/7)(\\d\\d?)/(\\d\\d?)", numericDate, "number"),
  phrase("(\\d\\d?)[.-](\\d\\d?)(?=,? (?:at |\\d\\d?:|\\d\\d? ?[ap]m|[上下晚早中]))", numericDate),
  phrase(`(?:on )?the (${MONTH_DAYS})`, ([days = ""]) => ({ monthDays: monthDaysIn(days) }), "follower"),
  phrase(
    `on (?:the )?(${ORDINAL}(?:${AND}(?:the )?${MONTH_DAY}){0,8})|(?:the )?(\\d\\d?(?:st|nd|rd|th))`,
    (days) => ({ monthDays: monthDaysIn(days.join("")) }),
    "number",
  ),
  phrase("on (?:the |day )(\\d\\d?)", ([day]) => ({ monthDays: [Number(day)] }), "number"),

  phrase(`${ON}(?:last|(?:this )?past|previous) (?:${WEEKDAY}|${LONG_UNIT})`, UNSUPPORTED, "name"),
  phrase(`${ON}(?:the )?(${WEEKDAY}) after next`, UNSUPPORTED),
  phrase("(?:the )?week after next", () => ({ weeksAhead: 2 })),
  phrase(`${ON}next (${WEEKDAY})`, ([day = ""]) => ({ weekdays: [weekdayOf(day)], weeksAhead: 1 })),
  phrase(`${ON}(?:this coming|this|(?:the )?coming) (${WEEKDAY})`, ([day = ""]) => ({ weekdays: [weekdayOf(day)] })),
  phrase("(?:this|(?:at|on|over) the) weekend", () => ({ weekdays: [6], weeksAhead: 0 })),
  phrase("(?:of )?(this|next) (week|month|year)", ([which, unit]) => ({ [`${unit}sAhead`]: which === "next" ? 1 : 0 })),
  phrase(
    `(?:on |from )?(?=${WEEKDAY}s?(?:${AND}|${THROUGH}| )${WEEKDAY}|${FULL_WEEKDAY}s)(${WEEKDAYS})`,
    ([days = ""]) => {
      const weekdays = weekdaysIn(days);
      return { weekdays, ...((weekdays.length > 2 || new RegExp(`days|${THROUGH}`).test(days)) && { habit: true }) };
    },
  ),
  phrase(`on (${WEEKDAY})`, ([day = ""]) => ({ weekdays: [weekdayOf(day)] })),
  // "Sat" and "sun" are words too.
  phrase(
    `(?!(?:sat|sun|wed)\\b(?!\\.?,? (?:at |@|\\d|the \\d|next |${PERIOD}|noon|${MONTH})|(?<!some sun)\\.?$))(${WEEKDAY})`,
    ([day = ""]) => ({ weekdays: [weekdayOf(day)] }),
    "name",
  ),
  phrase(
    "(sat|sun|wed)(?! ?(?:cream|screen|room|hat|nav|exam|test))",
    ([day = ""]) => ({ weekdays: [weekdayOf(day)] }),
    "follower",
  ),
  phrase("(?<=^|^me )(sat|sun|wed)", ([day = ""]) => ({ weekdays: [weekdayOf(day)] }), "name"),
  phrase(`in (${FULL_MONTH}|may)`, ([month = ""]) => ({ month: monthOf(month) }), "name"),
  phrase("in (20\\d\\d)", ([year]) => ({ year: Number(year) }), "follower"),
];
