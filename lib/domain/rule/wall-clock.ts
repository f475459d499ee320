import * as Plain from "temporal-polyfill/fns/PlainDateTime";
import * as Zoned from "temporal-polyfill/fns/ZonedDateTime";
import { memo } from "./memo";

// A "wall" is what a zone's clocks show, held as the milliseconds of that same reading in UTC.

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** No zone has put its clocks back by more. */
export const LONGEST_REPEAT = 3 * HOUR;

/** Temporal writes our "UTC+05:30" as "+05:30". */
function zoneId(tz: string): string {
  return tz.replace(/^UTC(?=[+-])/, "");
}

function zoned(instant: number, tz: string): Zoned.Record {
  return Zoned.create(BigInt(Math.floor(instant)) * 1_000_000n, zoneId(tz));
}

function exactOffset(instant: number, tz: string): number {
  return Zoned.offsetNanoseconds(zoned(instant, tz)) / 1e6;
}

function nextChange(instant: number, tz: string): number {
  return Zoned.getTimeZoneTransition(zoned(instant, tz), "next")?.epochMilliseconds ?? Infinity;
}

/** By zone and UTC day. Asking Temporal each time makes a fire time up to ten times as slow to compute. */
const offsetsByDay = memo(128, (tz: string) =>
  memo(1024, (day: number) => {
    const [before, after] = [exactOffset(day * DAY, tz), exactOffset((day + 1) * DAY, tz)];
    return { before, after, change: before === after ? Infinity : nextChange(day * DAY, tz) };
  }),
);

/** How many milliseconds the zone's clocks are ahead of UTC. */
export function offsetAt(instant: number, tz: string): number {
  const { before, after, change } = offsetsByDay(tz)(Math.floor(instant / DAY));
  return instant < change ? before : after;
}

/** A stored zone may not be, as after a backup is restored under an older Node. */
export function isKnownZone(tz: string): boolean {
  try {
    offsetAt(0, tz);
    return true;
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

export function toWall(instant: number, tz: string): number {
  return instant + offsetAt(instant, tz);
}

const readingsNearChange = memo(128, (tz: string) =>
  memo(512, (wall: number): [number, number] => {
    const local = Zoned.toPlainDateTime(zoned(wall, "UTC"));
    const read = (disambiguation: "earlier" | "later"): number =>
      Plain.toZonedDateTime(local, zoneId(tz), { disambiguation }).epochMilliseconds;
    return [read("earlier"), read("later")];
  }),
);

/** The instants that `wall` can be taken for. They differ only in a gap or a repeated hour. */
function readings(wall: number, tz: string): [earlier: number, later: number] {
  const offset = offsetAt(wall, tz);
  const instant = wall - offset;
  const steady = offsetAt(instant - LONGEST_REPEAT, tz) === offset && offsetAt(instant + LONGEST_REPEAT, tz) === offset;
  return steady ? [instant, instant] : readingsNearChange(tz)(wall);
}

/** When clocks show `wall`, earliest first: never in a gap, twice in a repeated hour. */
export function instantsOf(wall: number, tz: string): number[] {
  const [earlier, later] = readings(wall, tz);
  if (earlier === later) return [earlier];
  return toWall(earlier, tz) === wall ? [earlier, later] : [];
}

/** As calendars read a local time (RFC 5545): its first occurrence, or in a gap, by the offset before the gap. */
export function fromWall(wall: number, tz: string): number {
  return instantsOf(wall, tz)[0] ?? readings(wall, tz)[1];
}

/** The first moment at which clocks show `wall` or have jumped past it. */
export function whenReached(wall: number, tz: string): number {
  return instantsOf(wall, tz)[0] ?? nextChange(readings(wall, tz)[0], tz);
}
