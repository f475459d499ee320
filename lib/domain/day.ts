import { nextFire } from "./rule/fire-times";
import { formatInZone } from "./rule/zone";

const DAY_MS = 86_400_000;

/** YYYY-MM-DD. */
export function dayOf(date: Date, tz: string): string {
  return formatInZone(date, tz).slice(4, 14);
}

export function startOfNextDay(date: Date, tz: string): Date {
  const midnight = nextFire({ mode: "cron", cronExpr: "0 0 * * *", tz }, date);
  if (!midnight) throw new Error(`No midnight follows ${date.toISOString()} in ${tz}`);
  return midnight;
}

/** When the period of `days` days that ends today began. */
export function startOfLastDays(now: Date, days: number, tz: string): Date {
  const first = Date.parse(dayOf(now, tz)) - (days - 1) * DAY_MS;
  // No zone is a whole day from UTC, so this is before the first day everywhere.
  let start = new Date(first - DAY_MS);
  while (Date.parse(dayOf(start, tz)) < first) start = startOfNextDay(start, tz);
  return start;
}
