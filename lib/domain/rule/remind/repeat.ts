import type { RuleArguments } from "../rule";
import { DAY_MINUTES, minutesOf, timesOf } from "./time-of-day";
import { partsOf, roughSeconds, type When } from "./when";

const sorted = (values: number[]): number[] => [...new Set(values)].toSorted((one, other) => one - other);

/** A cron field: three or more in a row become a range. */
function fieldOf(values: number[]): string {
  const all = sorted(values);
  const [first = 0, last = 0] = [all[0], all.at(-1)];
  return all.length > 2 && last - first === all.length - 1 ? `${first}-${last}` : all.join(",");
}

function weekdayField(weekdays: number[] | undefined, later = 0): string {
  return !weekdays || new Set(weekdays).size === 7 ? "*" : fieldOf(weekdays.map((day) => (day + later) % 7));
}

function hasOnly(when: When, ...allowed: (keyof When)[]): boolean {
  return partsOf(when).every((part) => part === "zone" || allowed.includes(part));
}

/** Cron fires at each of its minutes in each of its hours, so it can't hold 8:00 with 20:30. */
function clockFields(times: number[]): string | null {
  const minutes = sorted(times.map((time) => time % 60));
  const hours = sorted(times.map((time) => Math.floor(time / 60) % 24));
  return minutes.length * hours.length === times.length ? `${fieldOf(minutes)} ${fieldOf(hours)}` : null;
}

/** `later` is 1 where the time falls after the midnight that ends the named day. */
function dayFields(when: When, later: number): string | null {
  const { every = when.habit ? "week" : "day", weekdays, nth, monthDays, month } = when;
  const only = (...parts: (keyof When)[]): boolean => hasOnly(when, "every", "clocks", "period", "timesADay", ...parts);
  if (every === "day" && only()) return "* * *";
  if (weekdays && (every === "week" || (every === "day" && when.habit)) && only("weekdays", "habit")) {
    // "Sundays at midnight" is the start of Sunday to some and its end to others.
    const clear = later === 0 || when.period || when.clocks?.every(({ period }) => period);
    return clear ? `* * ${weekdayField(weekdays, later)}` : null;
  }
  if (later > 0 || every !== (month ? "year" : "month")) return null;
  if (monthDays && only("monthDays", "month")) return `${monthDays.join(",")} ${month ?? "*"} *`;
  if (!nth || weekdays?.length !== 1 || !only("weekdays", "nth", "month")) return null;
  return `* ${month ?? "*"} ${weekdayField(weekdays)}${nth === "last" ? "L" : `#${nth}`}`;
}

function calendarCron(when: When): string | null {
  const times = timesOf(when);
  if (when.timesADay !== undefined && when.timesADay !== times.length) return null;
  const late = times.filter((time) => time >= DAY_MINUTES).length;
  const [clock, days] = [clockFields(times), dayFields(when, Math.sign(late))];
  return clock && days && (days === "* * *" || late === 0 || late === times.length) ? `${clock} ${days}` : null;
}

/** An interval that keeps to the clock: "every 2 hours from 9 to 5 on weekdays". */
function steppedCron(when: When, step: number): string | null {
  const { window, minutePast, weekdays, every, habit } = when;
  if (!hasOnly(when, "interval", "window", "minutePast", "weekdays", "habit", "every")) return null;
  if (weekdays ? !(every === "week" || habit) : every && every !== "day") return null;
  if (!Number.isInteger(step) || (step < 60 ? 60 % step : step % 60) !== 0) return null;
  if ((minutePast !== undefined && (step < 60 || minutePast > 59)) || (!window && DAY_MINUTES % step !== 0))
    return null;
  const [from = 0, end = DAY_MINUTES - 1] = window ? minutesOf(window) : [];
  const to = end === 0 ? DAY_MINUTES : end;
  if (to <= from || (to > DAY_MINUTES && weekdays)) return null;
  const first = from + (minutePast === undefined ? 0 : (minutePast - (from % 60) + 60) % 60);
  const times = Array.from({ length: Math.floor((to - first) / step) + 1 }, (_, n) => first + n * step);
  // Where cron can't hold the closing time as well, the window ends just before it.
  const clock = clockFields(times) ?? (times.at(-1) === to ? clockFields(times.slice(0, -1)) : null);
  return clock && `${window ? clock : clock.replace("0-23", "*")} * * ${weekdayField(weekdays)}`;
}

/** The rule for a `when` that repeats, or null if no rule can express it. */
export function repeatRule(when: When): RuleArguments | null {
  const { interval } = when;
  if (interval && (interval.months > 0 || roughSeconds(interval) < 1)) return null;
  if (interval && hasOnly(when, "interval")) return { every_seconds: roughSeconds(interval) };
  if (interval && interval.days > 0) return null;
  const cron = interval ? steppedCron(when, interval.seconds / 60) : calendarCron(when);
  return cron ? { cron_expr: cron } : null;
}
