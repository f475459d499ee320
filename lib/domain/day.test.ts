import { expect, test } from "vitest";
import { startOfLastDays } from "./day";

test.each([
  ["2027-01-15T20:00:00Z", 1, "Asia/Shanghai", "2027-01-15T16:00:00.000Z"],
  ["2027-01-15T20:00:00Z", 1, "Pacific/Kiritimati", "2027-01-15T10:00:00.000Z"],
  ["2027-01-15T05:00:00Z", 1, "UTC-12:00", "2027-01-14T12:00:00.000Z"],
  ["2027-03-16T12:00:00Z", 7, "America/New_York", "2027-03-10T05:00:00.000Z"],
])("at %s the last %i days in %s began at %s", (now, days, tz, start) => {
  expect(startOfLastDays(new Date(now), days, tz).toISOString()).toBe(start);
});
