import { useLocale } from "next-intl";
import { memo } from "@/lib/domain/rule/memo";
import { toWall } from "@/lib/domain/rule/wall-clock";
import { LANGUAGES } from "@/lib/i18n/languages";
import { type Locale, LOCALES } from "@/lib/i18n/locales";

type Moment = string | number | Date;

/** Times are in the browser's zone unless one is given, so use these on fetched data, never in server-rendered text. */
export interface Format {
  /** 12,345 */
  number(value: number): string;
  /** 12.3K */
  compact(value: number): string;
  /** 0.42 → 42% */
  percent(share: number): string;
  /** $0.0042, $12.30, and a dash for an unknown price. */
  cost(usd: number | null): string;
  /** 340 ms, 4.2 s, 3 min 5 s */
  duration(ms: number): string;
  /** As `duration`, in whole seconds, for what ticks. */
  span(ms: number): string;
  /** 5 minutes ago */
  relative(moment: Moment, now: number): string;
  /** 09:00 */
  time(moment: Moment, tz?: string): string;
  /** Fri, Jan 15 */
  date(moment: Moment, tz?: string): string;
  /** Fri, Jan 15, 09:00, with the year when it isn't this one. */
  dateTime(moment: Moment, tz?: string): string;
  /** 09:00:30 */
  timeToSecond(moment: Moment): string;
  /** As `dateTime` with seconds, for a record of what happened. */
  stamp(moment: Moment): string;
  /** With the year, seconds and zone. */
  exact(moment: Moment, tz?: string): string;
}

const UNITS = [
  { seconds: 86_400, name: "day" },
  { seconds: 3600, name: "hour" },
  { seconds: 60, name: "minute" },
  { seconds: 1, name: "second" },
] as const;

const TIME = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
const DATE = { weekday: "short", month: "short", day: "numeric" } as const;
const SECOND = { ...TIME, second: "2-digit" } as const;
const EXACT = { ...DATE, ...SECOND, year: "numeric" } as const;

export function createFormat(locale: Locale): Format {
  const { units } = LANGUAGES[locale];
  const plain = new Intl.NumberFormat(locale);
  const compact = new Intl.NumberFormat(locale, { notation: "compact", maximumFractionDigits: 1 });
  const relative = new Intl.RelativeTimeFormat(locale, { style: "short" });
  // Making a DateTimeFormat takes far longer than using one.
  const dateFormats = new Map<string, Intl.DateTimeFormat>();

  function show(moment: Moment, tz: string | undefined, fields: Intl.DateTimeFormatOptions): string {
    // Intl doesn't know a zone such as UTC+05:30.
    const options = tz ? { ...fields, timeZone: "UTC" } : fields;
    const key = JSON.stringify(options);
    const format = dateFormats.get(key) ?? new Intl.DateTimeFormat(locale, options);
    dateFormats.set(key, format);
    return format.format(tz ? toWall(new Date(moment).getTime(), tz) : new Date(moment));
  }

  function year(moment: Moment): Intl.DateTimeFormatOptions {
    return new Date(moment).getFullYear() === new Date().getFullYear() ? {} : { year: "numeric" };
  }

  function span(ms: number): string {
    const total = Math.max(0, Math.floor(ms / 1000));
    const at = UNITS.findIndex((unit) => total >= unit.seconds);
    const [large = UNITS[3], small] = UNITS.slice(at);
    const first = `${Math.floor(total / large.seconds)} ${units[large.name]}`;
    const rest = small ? Math.floor((total % large.seconds) / small.seconds) : 0;
    return small && rest > 0 ? `${first} ${rest} ${units[small.name]}` : first;
  }

  return {
    number: (value) => plain.format(value),
    compact: (value) => compact.format(value),
    percent: (share) => `${Math.round(share * 100)}%`,
    cost(usd) {
      if (usd === null) return "—";
      if (usd > 0 && usd < 0.0001) return "<$0.0001";
      const digits = usd < 0.01 ? 4 : usd < 0.1 ? 3 : 2;
      return `$${usd.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: digits })}`;
    },
    duration(ms) {
      if (ms < 1000) return `${Math.max(0, Math.floor(ms))} ${units.millisecond}`;
      return ms < 10_000 ? `${(Math.floor(ms / 100) / 10).toFixed(1)} ${units.second}` : span(ms);
    },
    span,
    relative(moment, now) {
      const seconds = (new Date(moment).getTime() - now) / 1000;
      const unit = UNITS.find((candidate) => Math.abs(seconds) >= candidate.seconds) ?? UNITS[3];
      const words = relative.format(Math.trunc(seconds / unit.seconds), unit.name);
      // Intl writes "hr." and "min.", and durations here "h" and "min".
      return words.replace(/\.(?= |$)/, "").replace(" hr", " h");
    },
    time: (moment, tz) => show(moment, tz, TIME),
    date: (moment, tz) => show(moment, tz, { ...DATE, ...year(moment) }),
    dateTime: (moment, tz) => show(moment, tz, { ...DATE, ...TIME, ...year(moment) }),
    timeToSecond: (moment) => show(moment, undefined, SECOND),
    stamp: (moment) => show(moment, undefined, { ...DATE, ...SECOND, ...year(moment) }),
    exact: (moment, tz) =>
      tz ? `${show(moment, tz, EXACT)} ${tz}` : show(moment, tz, { ...EXACT, timeZoneName: "short" }),
  };
}

const formatOf = memo(LOCALES.length, createFormat);

export function useFormat(): Format {
  return formatOf(useLocale());
}
