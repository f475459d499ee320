import { type Calendar, calendarOf } from "./cron";
import type { Rule } from "./rule";
import { DAY, instantsOf, LONGEST_REPEAT, offsetAt, toWall, whenReached } from "./wall-clock";

/** Once for each time it names: at the first of a repeated hour, or at the end of a gap. */
function nextFixed(calendar: Calendar, tz: string, after: number): number | null {
  for (let wall = calendar.nextWall(toWall(after, tz)); wall !== null; wall = calendar.nextWall(wall)) {
    const instant = whenReached(wall, tz);
    if (instant > after) return instant;
  }
  return null;
}

/** Whenever the clocks show a time it names: twice in a repeated hour, never in a gap. */
function nextWild(calendar: Calendar, tz: string, after: number): number | null {
  // If clocks are about to go back, times that they have passed come round again.
  const from = after + Math.min(offsetAt(after, tz), offsetAt(after + LONGEST_REPEAT, tz));
  let repeat = Infinity;
  for (let wall = calendar.nextWall(from); wall !== null; wall = calendar.nextWall(wall)) {
    const [first, second] = instantsOf(wall, tz);
    if (first !== undefined && first > after) return Math.min(first, repeat);
    if (second !== undefined && second > after) repeat = Math.min(second, repeat);
  }
  return null;
}

/** The first fire time strictly after `after`. An interval counts from `after`, so pass the planned time. */
export function nextFire(rule: Rule, after: Date): Date | null {
  if (rule.everySeconds !== null) return new Date(after.getTime() + rule.everySeconds * 1000);
  if (rule.cronExpr === null) return rule.at !== null && rule.at > after ? rule.at : null;
  const calendar = calendarOf(rule.cronExpr);
  const next = (calendar.wild ? nextWild : nextFixed)(calendar, rule.tz, after.getTime());
  return next === null ? null : new Date(next);
}

export function nextFires(rule: Rule, after: Date, count: number): Date[] {
  const fires: Date[] = [];
  while (fires.length < count) {
    const next = nextFire(rule, fires.at(-1) ?? after);
    if (!next) break;
    fires.push(next);
  }
  return fires;
}

export interface DueTimes {
  count: number;
  last: Date;
  beforeLast: Date | null;
  /** The first time that is not yet due. */
  next: Date | null;
}

/** `fire` and the later ones of its local day, up to `until`. Near a clock change, only `fire`. */
function restOfDay(calendar: Calendar, tz: string, fire: number, until: number): number[] {
  const offset = offsetAt(fire, tz);
  const midnight = Math.floor((fire + offset) / DAY) * DAY - offset;
  if (offsetAt(fire - LONGEST_REPEAT, tz) !== offset || offsetAt(midnight + DAY, tz) !== offset) return [fire];
  return calendar.slots.map((slot) => midnight + slot).filter((time) => time >= fire && time <= until);
}

/** The due times from `firstDue`, which always counts, up to and including `now`. */
export function dueTimes(rule: Rule, firstDue: Date, now: Date): DueTimes {
  if (rule.everySeconds !== null) {
    const every = rule.everySeconds * 1000;
    const count = Math.max(0, Math.floor((now.getTime() - firstDue.getTime()) / every)) + 1;
    const nth = (n: number): Date => new Date(firstDue.getTime() + (n - 1) * every);
    return { count, last: nth(count), beforeLast: count > 1 ? nth(count - 1) : null, next: nth(count + 1) };
  }
  if (rule.cronExpr === null) return { count: 1, last: firstDue, beforeLast: null, next: null };

  const due: DueTimes = { count: 1, last: firstDue, beforeLast: null, next: nextFire(rule, firstDue) };
  // A day at a time, since a year of "* * * * *" is half a million times.
  while (due.next && due.next <= now) {
    const times = restOfDay(calendarOf(rule.cronExpr), rule.tz, due.next.getTime(), now.getTime());
    due.count += times.length;
    for (const time of times.slice(-2)) [due.beforeLast, due.last] = [due.last, new Date(time)];
    due.next = nextFire(rule, due.last);
  }
  return due;
}
