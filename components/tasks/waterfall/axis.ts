import type { Interval, Lane } from "./spans";

export interface Axis {
  /** Milliseconds from the start, at round intervals. */
  ticks: number[];
  length: number;
  /** Where an interval lies, as CSS percentages. */
  place(interval: Interval): { left: string; width: string };
}

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const MOST_TICKS = 4;
const ROUND_STEPS = [
  ...[5, 10, 25, 50, 100, 250, 500],
  ...[1, 2, 5, 10, 15, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];

export function axisOf(lane: Lane, browserNow: number): Axis {
  // The browser's clock may be behind the server's.
  const now = lane.to ?? Math.max(browserNow, lane.from, ...lane.spans.map((span) => span.to ?? span.from));
  const elapsed = Math.max(now - lane.from, lane.to === null ? 4 * SECOND : 1);
  const step =
    ROUND_STEPS.find((round) => round * MOST_TICKS >= elapsed) ?? Math.ceil(elapsed / MOST_TICKS / DAY) * DAY;
  // A live axis leaves room ahead, so that finished bars keep still most of the time.
  const length = lane.to === null ? step * MOST_TICKS : elapsed;
  const share = (time: number): number => Math.min(Math.max((time - lane.from) / length, 0), 1) * 100;
  return {
    length,
    ticks: Array.from({ length: Math.ceil(length / step) }, (_, at) => at * step),
    place: ({ from, to }) => ({ left: `${share(from)}%`, width: `${Math.max(share(to ?? now) - share(from), 0)}%` }),
  };
}
