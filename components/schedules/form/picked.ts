import { asTyped } from "@/lib/domain/rule/typed";

export const REPEATS = ["hourly", "daily", "weekdays", "weekly", "monthly"] as const;

/** A cron expression as the picker shows it. The expression is the only state; this is read from it each time. */
export interface Picked {
  repeat: (typeof REPEATS)[number];
  hour: number;
  minute: number;
  /** Sunday is 0. */
  days: number[];
  /** 1 to 31, or L. */
  date: string;
}

export const USUAL: Picked = { repeat: "daily", hour: 9, minute: 0, days: [1], date: "1" };

const SIMPLE = /^([0-5]?\d) (\*|[01]?\d|2[0-3]) (\*|L|[1-9]|[12]\d|3[01]) \* (\*|1-5|[0-7](?:,[0-7])*)$/;

/** Null for an expression that says more than the picker can. */
export function readPicked(cron: string): Picked | null {
  const [, minute, hour, date = "", days = ""] = SIMPLE.exec(asTyped(cron)) ?? [];
  if (minute === undefined) return null;
  const timed = { ...USUAL, minute: Number(minute), hour: hour === "*" ? USUAL.hour : Number(hour) };
  if (date === "*" && days === "*") return { ...timed, repeat: hour === "*" ? "hourly" : "daily" };
  if (hour === "*" || (date !== "*" && days !== "*")) return null;
  if (days === "*") return { ...timed, repeat: "monthly", date };
  if (days === "1-5") return { ...timed, repeat: "weekdays" };
  return { ...timed, repeat: "weekly", days: [...new Set(days.split(",").map((day) => Number(day) % 7))] };
}

export function toCron({ repeat, hour, minute, days, date }: Picked): string {
  const rest = {
    hourly: "* * * *",
    daily: `${hour} * * *`,
    weekdays: `${hour} * * 1-5`,
    weekly: `${hour} * * ${days.toSorted().join(",")}`,
    monthly: `${hour} ${date} * *`,
  };
  return `${minute} ${rest[repeat]}`;
}
