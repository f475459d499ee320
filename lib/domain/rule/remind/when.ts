import { invalidInline, type Refusal } from "../../errors";
import { requireFuture, wallOf } from "../at";
import { parseRule, type Rule } from "../rule";
import { DAY, fromWall, HOUR, MINUTE, toWall } from "../wall-clock";
import { parseZone } from "../zone";

export type Period = "am" | "morning" | "noon" | "afternoon" | "evening";

export type Day =
  | { kind: "ahead"; days: number; months?: number; sameTime?: boolean }
  /** Monday is 1 and Sunday 7. `weeks` counts calendar weeks from this one; without it, the next such day. */
  | { kind: "weekday"; weekday: number; weeks?: number }
  | { kind: "date"; year?: number; month?: number; day: number };

/** What the words of a reminder say about its time. Each phrase fills in a part. */
export interface When {
  delay?: number;
  interval?: number;
  /** "yearly" and "monthly" take their day from `day`; otherwise cron's day-of-week field. */
  repeat?: "yearly" | "monthly" | "weekly" | { weekdays: string };
  day?: Day;
  /** `exact` when written as on a 24-hour clock, like 05:30. */
  clock?: { hour: number; minute: number; exact?: boolean };
  period?: Period;
  zone?: string;
}

export interface Phrase {
  pattern: RegExp;
  read(groups: (string | undefined)[]): When;
  /** Means a time only straight after another phrase. */
  follows?: boolean;
}

const USUAL_HOUR: Record<Period, number> = { am: 6, morning: 9, noon: 12, afternoon: 15, evening: 20 };

export function unclearTime(): Refusal {
  return invalidInline(
    "text",
    "No clear time found. Try “/remind in 10 minutes stretch”, “/remind tomorrow at 9am call Sam” or “/remind every weekday at 9:30 stand-up”.",
    "没有找到明确的时间。可以这样写：“/remind 10分钟后 起来活动”、“/remind 明天早上九点 开会”或“/remind 每天 18:00 写日报”。",
  );
}

function noSuchTime(): Refusal {
  return invalidInline("text", "That date or time does not exist.", "不存在这个日期或时间。");
}

/** From midnight, and past 24 hours for "tonight at 1". */
function timeOfDay({ clock, period }: When): number {
  if (!clock) return USUAL_HOUR[period ?? "morning"] * HOUR;
  let { hour } = clock;
  if (hour > 24 || clock.minute > 59) throw noSuchTime();
  if (period === "am") hour = hour === 12 ? 0 : hour;
  else if (period === "evening" && hour <= 12) hour = hour % 12 <= 4 ? 24 + (hour % 12) : hour + 12;
  else if (period === "afternoon" && hour < 12) hour += 12;
  // Nobody who says "at 3" means the middle of the night.
  else if (period !== "morning" && !clock.exact && hour >= 1 && hour <= 5) hour += 12;
  return hour * HOUR + clock.minute * MINUTE;
}

/** The midnights that `day` could mean, soonest first. */
function midnightsOf(day: Day | undefined, today: Date): number[] {
  const [year, month, midnight] = [today.getUTCFullYear(), today.getUTCMonth() + 1, today.getTime()];
  if (!day) return [midnight, midnight + DAY];
  if (day.kind === "ahead") {
    const target = month + (day.months ?? 0);
    const date = Math.min(today.getUTCDate(), new Date(Date.UTC(year, target, 0)).getUTCDate());
    return [Date.UTC(year, target - 1, date + day.days)];
  }
  if (day.kind === "weekday") {
    const thisWeek = midnight + (day.weekday - (today.getUTCDay() || 7)) * DAY;
    return (day.weeks === undefined ? [0, 1] : [day.weeks]).map((weeks) => thisWeek + weeks * 7 * DAY);
  }
  // Eight years is the longest wait for a leap day.
  return Array.from({ length: day.year ? 1 : 9 }, (_, n) =>
    day.month
      ? wallOf((day.year ?? year) + n, day.month, day.day)
      : wallOf(year + Math.floor((month + n - 1) / 12), ((month + n - 1) % 12) + 1, day.day),
  ).filter((wall) => wall !== null);
}

function momentOf(when: When, tz: string, now: Date): Date {
  const wall = toWall(now.getTime(), tz);
  const { day, clock, period } = when;
  const time = day?.kind === "ahead" && day.sameTime && !clock && !period ? wall % DAY : timeOfDay(when);
  // "At 9", said at noon, is this evening.
  const today = !day || (day.kind === "ahead" && day.days === 0 && !day.months);
  const times = today && clock && !clock.exact && !period && time < 12 * HOUR ? [time, time + 12 * HOUR] : [time];
  const walls = midnightsOf(day, new Date(wall - (wall % DAY))).flatMap((midnight) => times.map((t) => midnight + t));
  if (!walls.every((one) => one < Date.UTC(9999, 0))) throw noSuchTime();
  const moments = walls.map((one) => new Date(fromWall(one, tz)));
  const moment = moments.find((one) => one > now) ?? moments[0];
  if (!moment) throw noSuchTime();
  return requireFuture(moment, tz, now);
}

function cronOf(when: When): string {
  const { repeat, day } = when;
  const time = timeOfDay(when);
  const clock = `${(time % HOUR) / MINUTE} ${Math.floor(time / HOUR) % 24}`;
  // "Fridays at midnight" falls on Saturday, which only a daily rule can ignore.
  if (time >= DAY && (typeof repeat !== "object" || repeat.weekdays !== "*")) throw unclearTime();
  if (typeof repeat === "object" && !day) return `${clock} * * ${repeat.weekdays}`;
  if (repeat === "weekly" && day?.kind === "weekday") return `${clock} * * ${day.weekday % 7}`;
  if (repeat === "monthly" && day?.kind === "date" && !day.month) return `${clock} ${day.day} * *`;
  if (repeat === "yearly" && day?.kind === "date" && day.month) return `${clock} ${day.day} ${day.month} *`;
  throw unclearTime();
}

export function ruleOf(when: When, defaultTz: string, now: Date): Rule {
  const tz = parseZone(when.zone ?? defaultTz);
  if (when.interval !== undefined) {
    if (when.clock || when.day || when.period || when.repeat || when.interval < 1) throw unclearTime();
    return parseRule({ every_seconds: Math.round(when.interval) }, tz, now);
  }
  if (when.repeat) return parseRule({ cron_expr: cronOf(when) }, tz, now);
  const at = when.delay === undefined ? momentOf(when, tz, now) : new Date(now.getTime() + when.delay * 1000);
  if (!(at.getUTCFullYear() < 9999)) throw noSuchTime();
  return { everySeconds: null, cronExpr: null, at: requireFuture(at, tz, now), tz };
}

/** Whole days keep the time of day across a clock change, and may be followed by one: "in 2 days at 9". */
export function delayOf(seconds: number): When {
  const days = seconds / 86_400;
  return Number.isInteger(days) && days > 0 ? { day: { kind: "ahead", days, sameTime: true } } : { delay: seconds };
}
