import { expect, test } from "vitest";
import { parseRule } from "./rule";
import { sameTimes } from "./same-times";

const NOW = new Date("2027-01-12T10:17:23Z");
const asked = (args, secondsLater = 0) => {
  const askedAt = new Date(NOW.getTime() + secondsLater * 1000);
  const at = args.in ? new Date(askedAt.getTime() + args.in * 1000).toISOString() : args.at;
  return { rule: parseRule({ ...args, at }, "UTC", askedAt), askedAt };
};
const cron = (cron_expr, tz = "UTC") => ({ cron_expr, tz });

test.each([
  [cron("0 9 * * 1-5"), cron("00 09 * * MON,TUE,WED,THU,FRI"), true],
  [cron("0 9 * * *", "Asia/Kolkata"), cron("0 9 * * *", "Asia/Calcutta"), true],
  [cron("0 9 * * *", "Asia/Shanghai"), cron("0 1 * * *"), true],
  [cron("*/15 * * * *"), { every_seconds: 900 }, true],
  [cron("0 * * * *", "Asia/Kolkata"), { every_seconds: 3600 }, true],
  [cron("17 10 * * *"), { every_seconds: 86_400 }, true],
  [{ at: "2027-02-01T09:00:00", tz: "Asia/Tokyo" }, { at: "2027-02-01T00:00:00Z" }, true],
  [cron("0 9 * * *", "Europe/London"), cron("0 9 * * *"), false],
  [cron("0 9 * * 1-5"), cron("0 9 * * *"), false],
  [cron("* * 5 * *"), cron("* * 6 * *"), false],
  [cron("0 9-17 * * *"), { every_seconds: 3600 }, false],
  [cron("0 9 * * *"), { every_seconds: 86_400 }, false],
  [cron("0 0 * * *"), { every_seconds: 86_400 }, false],
  [cron("0 0 * * 4"), { every_seconds: 604_800 }, false],
  [cron("0 9 1 * *"), { at: "2027-02-01T09:00:00" }, false],
  [{ every_seconds: 3600 }, { every_seconds: 3601 }, false],
  [{ in: 10 }, { in: 15 }, false],
])("%j and %j are the same: %s", (one, other, same) => {
  expect([sameTimes(asked(one), asked(other)), sameTimes(asked(other), asked(one))]).toEqual([same, same]);
});

test.each([
  [{ in: 600 }, { in: 600 }, 40, true],
  [{ in: 600 }, { in: 600 }, 300, false],
  [{ in: 600 }, { in: 660 }, 5, false],
  [{ at: "2027-01-13T09:00:00" }, { at: "2027-01-13T09:01:00" }, 90, false],
])("%j, then %j after %d s, are the same: %s", (one, other, seconds, same) => {
  expect(sameTimes(asked(one), asked(other, seconds))).toBe(same);
});
