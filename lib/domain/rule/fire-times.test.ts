import fc from "fast-check";
import { expect, test } from "vitest";
import { dueTimes, nextFire, nextFires } from "./fire-times";
import type { Rule } from "./rule";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const SEEDED = { seed: 20_310_115, numRuns: 300 };

const cron = (cronExpr: string, tz = "UTC"): Rule => ({ mode: "cron", cronExpr, tz });
const times = (rule: Rule, from: string, count: number) =>
  nextFires(rule, new Date(from), count).map((time) => time.toISOString().slice(5, 16));

test.each([
  [
    "a skipped time runs as the gap ends",
    "20 2 * * *",
    "Europe/Berlin",
    "2025-03-29T12:00Z",
    ["03-30T01:00", "03-31T00:20"],
  ],
  ["a gap that ends at midnight", "30 23 * * 6", "America/Nuuk", "2025-03-29T12:00Z", ["03-30T01:00", "04-06T00:30"]],
  ["a repeated time runs once", "20 2 * * *", "Europe/Berlin", "2025-10-25T12:00Z", ["10-26T00:20", "10-27T01:20"]],
  [
    "a stepped range is a fixed time",
    "0 0-6/2 * * *",
    "Europe/Berlin",
    "2025-10-25T23:00Z",
    ["10-26T00:00", "10-26T03:00"],
  ],
  ["a wildcard keeps its cadence", "20 * * * *", "Europe/Berlin", "2025-10-26T00:00Z", ["10-26T00:20", "10-26T01:20"]],
  ["a day that never was", "0 12 * * *", "Pacific/Apia", "2011-12-29T23:00Z", ["12-30T10:00", "12-30T22:00"]],
  ["a fixed offset", "0 8 * * *", "UTC-03:30", "2025-06-01T00:00Z", ["06-01T11:30", "06-02T11:30"]],
  ["the last Friday", "0 8 * * 5L", "UTC", "2025-06-01T00:00Z", ["06-27T08:00", "07-25T08:00"]],
])("%s", (_, expr, tz, from, expected) => {
  expect(times(cron(expr, tz), from, 2)).toEqual(expected);
});

const CHANGES = [
  ["America/Denver", "2025-03-09T09:00Z"],
  ["America/Denver", "2025-11-02T08:00Z"],
  ["America/Havana", "2025-03-09T05:00Z"],
  ["America/Havana", "2025-11-02T05:00Z"],
  ["America/Nuuk", "2025-03-30T01:00Z"],
  ["America/Nuuk", "2025-10-26T01:00Z"],
  ["Australia/Lord_Howe", "2025-04-05T15:00Z"],
  ["Australia/Lord_Howe", "2025-10-04T15:30Z"],
  ["Antarctica/Troll", "2025-03-30T01:00Z"],
  ["Antarctica/Troll", "2025-10-26T01:00Z"],
  ["Pacific/Chatham", "2025-04-05T14:00Z"],
  ["Asia/Kathmandu", "2025-12-31T18:00Z"],
].map(([tz = "", at = ""]) => {
  const start = Date.parse(at) - 2 * DAY;
  const format = new Intl.DateTimeFormat("sv-SE", { timeZone: tz, dateStyle: "short", timeStyle: "short" });
  const walls = Array.from({ length: 4 * 1440 }, (_, n) => Date.parse(`${format.format(start + n * MINUTE)}Z`));
  return { tz, start, walls };
});

function field(size: number) {
  const all = Array.from({ length: size }, (_, n) => n);
  return fc.oneof(
    fc.constant({ text: "*", values: all }),
    fc.integer({ min: 2, max: size }).map((step) => ({ text: `*/${step}`, values: all.filter((n) => n % step === 0) })),
    fc.subarray(all, { minLength: 1, maxLength: 5 }).map((values) => ({ text: values.join(","), values })),
    fc.subarray([0, 1, 2, 3, size - 1], { minLength: 1 }).map((values) => ({ text: values.join(","), values })),
  );
}

/** A rule around a clock change, with the times at which a daemon that wakes every minute would run it. */
const scenario = fc
  .tuple(fc.nat(CHANGES.length - 1), field(60), field(24), field(7))
  .map(([change, minute, hour, weekday]) => {
    const { tz, start, walls } = CHANGES[change]!;
    const matches = (wall: number, date = new Date(wall)) =>
      minute.values.includes(date.getUTCMinutes()) &&
      hour.values.includes(date.getUTCHours()) &&
      weekday.values.includes(date.getUTCDay());
    const wild = minute.text.startsWith("*") || hour.text.startsWith("*");
    const fires: number[] = [];
    let reached = walls[0]!;
    for (const [n, wall] of walls.entries()) {
      let due = false;
      for (; reached < wall; reached += MINUTE) due ||= matches(reached + MINUTE);
      if (n > 0 && (wild ? matches(wall) : due)) fires.push(start + n * MINUTE);
    }
    return { rule: cron(`${minute.text} ${hour.text} * * ${weekday.text}`, tz), start, fires };
  });

test("fire times strictly increase and match a minute-by-minute scan", () => {
  fc.assert(
    fc.property(scenario, ({ rule, start, fires }) => {
      expect(nextFires(rule, new Date(start), fires.length).map(Number)).toEqual(fires);
    }),
    { ...SEEDED, numRuns: 150 },
  );
});

test("the next time doesn't depend on when you ask", () => {
  fc.assert(
    fc.property(scenario, fc.integer({ min: -4 * 3_600_000, max: 4 * 3_600_000 }), ({ rule, start, fires }, shift) => {
      const asked = start + 2 * DAY + shift;
      const expected = fires.find((fire) => fire > asked);
      fc.pre(expected !== undefined);
      expect(nextFire(rule, new Date(asked))?.getTime()).toBe(expected);
    }),
    SEEDED,
  );
});

test("counting due times agrees with listing them", () => {
  fc.assert(
    fc.property(scenario, fc.nat(), ({ rule, fires }, pick) => {
      fc.pre(fires.length > 1);
      const count = 1 + (pick % (fires.length - 1));
      const at = (n: number) => (n < 0 ? null : new Date(fires[n]!));
      expect(dueTimes(rule, at(0)!, new Date(fires[count]! - 1))).toEqual({
        count,
        last: at(count - 1),
        beforeLast: at(count - 2),
        next: at(count),
      });
    }),
    SEEDED,
  );
});

test("a year of downtime is counted to the minute", () => {
  const due = dueTimes(cron("* * * * *", "Europe/London"), new Date("2025-01-01Z"), new Date("2026-01-01Z"));
  expect(due.count).toBe(365 * 1440 + 1);
});

test("an interval counts from the planned time, however late it is noticed", () => {
  const rule = { mode: "interval", everySeconds: 3600, tz: "UTC" } as const;
  expect(dueTimes(rule, new Date("2025-01-01T00:00:07Z"), new Date("2025-01-01T10:30:00Z"))).toEqual({
    count: 11,
    beforeLast: new Date("2025-01-01T09:00:07Z"),
    last: new Date("2025-01-01T10:00:07Z"),
    next: new Date("2025-01-01T11:00:07Z"),
  });
});
