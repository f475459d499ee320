import { expect, test } from "vitest";
import { readPicked, toCron } from "./picked";

test.each([
  ["5 * * * *", "hourly"],
  ["30 7 * * *", "daily"],
  ["0 9 * * 1-5", "weekdays"],
  ["0 18 * * 0,2,6", "weekly"],
  ["0 0 L * *", "monthly"],
])("the picker shows %s as %s, and writes it back", (cron, repeat) => {
  const picked = readPicked(cron)!;
  expect([picked.repeat, toCron(picked)]).toEqual([repeat, cron]);
});

test.each(["*/5 * * * *", "0 9 1 * 1", "0 * * * 1", "0 9 * 6 *", "0 24 * * *"])("%s is beyond the picker", (cron) => {
  expect(readPicked(cron)).toBeNull();
});
