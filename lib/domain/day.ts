import { nextFire } from "./rule/fire-times";
import { formatInZone } from "./rule/zone";

/** YYYY-MM-DD. */
export function dayOf(date: Date, tz: string): string {
  return formatInZone(date, tz).slice(4, 14);
}

export function startOfNextDay(date: Date, tz: string): Date {
  const midnight = nextFire({ mode: "cron", cronExpr: "0 0 * * *", tz }, date);
  if (!midnight) throw new Error(`No midnight follows ${date.toISOString()} in ${tz}`);
  return midnight;
}
