import { invalid } from "@/lib/domain/errors";
import type { Clock, Period, When } from "./when";

export const DAY_MINUTES = 24 * 60;

/** The hours that each part of the day can cover, and the one that it means alone. Past 24 is the next morning. */
const PERIODS: Record<Period, { from: number; to: number; usual: number }> = {
  smallHours: { from: 0, to: 7, usual: 6 },
  morning: { from: 0, to: 12, usual: 9 },
  noon: { from: 10, to: 14, usual: 12 },
  afternoon: { from: 12, to: 20, usual: 15 },
  evening: { from: 15, to: 26, usual: 20 },
  night: { from: 17, to: 28, usual: 20 },
};

function hourIn(period: Period, { hour, exact }: Clock): number {
  const { from, to } = PERIODS[period];
  const hours = exact || hour > 12 || hour === 0 ? [hour, hour + 24] : [hour, hour + 12, hour + 24, hour - 12];
  const found = hours.find((one) => one >= from && one <= to);
  if (found === undefined) throw invalid(undefined, "remind.noSuchTime");
  return found;
}

/** Minutes from midnight for each of `clocks`, which run forward: in "9 and 5" the 5 is in the afternoon. */
export function minutesOf(clocks: Clock[], shared?: Period): number[] {
  const times: number[] = [];
  for (const clock of clocks) {
    if (clock.hour > 24 || clock.minute > 59) throw invalid(undefined, "remind.noSuchTime");
    const period = clock.period ?? shared;
    const previous = times.at(-1) ?? -1;
    let time = (period ? hourIn(period, clock) : clock.hour) * 60 + clock.minute;
    // Nobody who says "at 3" means the middle of the night.
    const early = (clock.hour >= 1 && clock.hour <= 5) || time <= previous;
    if (!period && !clock.exact && clock.hour <= 12 && early) time += 12 * 60;
    times.push(time);
  }
  return times;
}

/** The times of day that `when` names, in minutes from midnight. */
export function timesOf({ clocks, period }: When): number[] {
  if (clocks?.length === 1 && clocks[0]?.period && period) minutesOf([{ ...clocks[0], period }]);
  return clocks ? minutesOf(clocks, period) : [PERIODS[period ?? "morning"].usual * 60];
}
