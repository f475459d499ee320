import { memo } from "./memo";

// A "wall" is what a zone's clocks show, held as the milliseconds of that same reading in UTC.

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const FIXED_ZONE = /^UTC(?:([+-])(\d\d):(\d\d))?$/;

function readOffset(match: RegExpExecArray | null): number {
  const [, sign, hours = 0, minutes = 0] = match ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

const offsetsOf = memo(128, (tz: string): ((instant: number) => number) => {
  // Intl on Node 20 knows no zone that is a bare offset.
  const fixed = FIXED_ZONE.exec(tz);
  if (fixed) {
    const offset = readOffset(fixed);
    return () => offset;
  }
  const format = new Intl.DateTimeFormat("en-US", { timeZone: tz, timeZoneName: "longOffset" });
  const exact = (instant: number): number => readOffset(/GMT([+-])(\d\d):(\d\d)/.exec(format.format(instant)));
  const atStartOf = memo(1024, (day: number) => exact(day * DAY));
  // Intl is slow, and no zone changes its clocks twice in a day.
  return (instant) => {
    const day = Math.floor(instant / DAY);
    return atStartOf(day) === atStartOf(day + 1) ? atStartOf(day) : exact(instant);
  };
});

/** How many milliseconds the zone's clocks are ahead of UTC. */
export function offsetAt(instant: number, tz: string): number {
  return offsetsOf(tz)(instant);
}

/** A stored zone may not be, as after a backup is restored under an older Node. */
export function isKnownZone(tz: string): boolean {
  try {
    offsetsOf(tz);
    return true;
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

export function toWall(instant: number, tz: string): number {
  return instant + offsetAt(instant, tz);
}

/** When clocks show `wall`, earliest first: never in a gap, twice in a repeated hour. */
export function instantsOf(wall: number, tz: string): number[] {
  const before = offsetAt(wall - DAY, tz);
  const after = offsetAt(wall + DAY, tz);
  if (before === after) return [wall - before];
  return [wall - before, wall - after].filter((instant) => toWall(instant, tz) === wall);
}

/** As calendars read a local time (RFC 5545): its first occurrence, or in a gap, by the offset before the gap. */
export function fromWall(wall: number, tz: string): number {
  return instantsOf(wall, tz)[0] ?? wall - offsetAt(wall - DAY, tz);
}

/** The first moment at which clocks show `wall` or have jumped past it. */
export function whenReached(wall: number, tz: string): number {
  let instant = fromWall(wall, tz);
  while (toWall(instant - MINUTE, tz) > wall) instant -= MINUTE;
  return instant;
}
