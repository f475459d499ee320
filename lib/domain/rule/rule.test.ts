import { expect, test } from "vitest";
import { describeRule } from "./describe";
import { runsPerMonth } from "./fire-times";
import { parseRule, type RuleArguments } from "./rule";

const NOW = new Date("2031-01-15T00:00:00Z");
const parse = (args: RuleArguments) => parseRule(args, "Asia/Tokyo", NOW);

test.each([
  ["３０　８　＊　＊　１－５", "30 8 * * 1-5"],
  ["`30 8, 20 * * *`", "30 8,20 * * *"],
  ["30 8、20 * * *\u200B", "30 8,20 * * *"],
  ["0 8 * January—March Tuesday-Thurs", "0 8 * Jan-Mar Tue-Thu"],
  ["@Weekly", "@weekly"],
])("cron_expr %s is read as %s", (typed, clean) => {
  expect(parse({ cron_expr: typed }).cronExpr).toBe(clean);
});

test.each([
  ["europe/berlin", "Europe/Berlin"],
  ["asia/kolkata", "Asia/Kolkata"],
  ["America/Los Angeles", "America/Los_Angeles"],
  ["gmt", "UTC"],
  ["ＵＴＣ＋９", "UTC+09:00"],
  ["−0330", "UTC-03:30"],
  [null, "Asia/Tokyo"],
])("tz %s is read as %s", (tz, clean) => {
  expect(parse({ every_seconds: " 60 ", tz }).tz).toBe(clean);
});

test.each([
  ["2031-05-06T07:08", "2031-05-05T22:08:00.000Z"],
  ["20310506T070809Z", "2031-05-06T07:08:09.000Z"],
  ["2031/5/6 7:08 pm", "2031-05-06T10:08:00.000Z"],
  ["2031年5月6日 07：08", "2031-05-05T22:08:00.000Z"],
  ["2031-05-06t07:08:09.123456z", "2031-05-06T07:08:09.123Z"],
  ["2031-05-06 07:08:00 -0230", "2031-05-06T09:38:00.000Z"],
])("at %s is %s", (at, instant) => {
  expect(parse({ at }).at?.toISOString()).toBe(instant);
});

test.each<[RuleArguments, string]>([
  [{}, "exactly one"],
  [{ at: "2031-05-06T07:08", every_seconds: 5 }, "got every_seconds and at"],
  [{ every_seconds: 1e18 }, "ten years"],
  [{ every_seconds: -5 }, "every_seconds must be"],
  [{ every_seconds: 90.5 }, "whole number"],
  [{ every_seconds: true }, "every_seconds must be"],
  [{ cron_expr: "0 8 31 6,9 *" }, "never"],
  [{ cron_expr: "0 8 0 * *" }, "day of month field (0)"],
  [{ cron_expr: "0 8 * * funday" }, "day of week field"],
  [{ cron_expr: "0 8 * * 1#6" }, "day of week field"],
  [{ cron_expr: "8:30 * * * *" }, "minute field"],
  [{ cron_expr: "0 */0 * * *" }, "step"],
  [{ cron_expr: "0 1-3,21-4 * * *" }, "21-23,0-4"],
  [{ cron_expr: "0 8 * * * /bin/backup" }, "any command"],
  [{ cron_expr: "@reboot" }, "nickname"],
  [{ cron_expr: "1,".repeat(9999) }, "longer than"],
  [{ cron_expr: "@daily", tz: "PDT" }, "America/Los_Angeles"],
  [{ cron_expr: "@daily", tz: "Berlin" }, "Europe/Berlin"],
  [{ cron_expr: "@daily", tz: "Asia/Beijing" }, "Asia/Shanghai"],
  [{ cron_expr: "@daily", tz: "UTC+25" }, "not a known time zone"],
  [{ at: "2031-02-29T08:00" }, "does not exist"],
  [{ at: "2031-02-03T25:00" }, "does not exist"],
  [{ at: "2031-01-15T09:00" }, "past"],
  [{ at: "tomorrow" }, "ISO 8601"],
  [{ at: 1_999_999_999 }, "ISO 8601"],
])("%j is refused", (args, cause) => {
  expect(() => parse(args)).toThrow(cause);
});

test.each([
  ["0 9 * * *", "At 09:00, every day", "每天 09:00"],
  ["30 8,17 * * 1-5", "At 08:30 and 17:30, Monday through Friday", "周一至周五 08:30、17:30"],
  ["0 9 * * 0,6", "At 09:00, every Saturday and Sunday", "每周六、周日 09:00"],
  ["0 17 * * 1,3,5", "At 17:00, every Monday, Wednesday, and Friday", "每周一、周三、周五 17:00"],
  ["* * * * *", "Every minute", "每分钟"],
  ["@hourly", "Every hour", "每小时"],
  ["15 */6 * * *", "At 00:15, 06:15, 12:15 and 18:15, every day", "每天 00:15、06:15、12:15、18:15"],
  ["0 */2 * * *", "Every 2 hours", "每 2 小时"],
  ["5 */2 * * *", "At 5 minutes past the hour, every 2 hours", "每 2 小时的第 5 分钟"],
  [
    "*/15 9-17 * * 1-5",
    "Every 15 minutes, between 09:00 and 17:59, Monday through Friday",
    "周一至周五，09:00 至 17:59 每 15 分钟",
  ],
  ["*/45 * * * *", "At 0 and 45 minutes past the hour", "每小时的第 0、45 分钟"],
  ["0 */5 * * *", "At 00:00, 05:00, 10:00, 15:00 and 20:00, every day", "每天 00:00、05:00、10:00、15:00、20:00"],
  [
    "*/10 8,20 * * *",
    "Every 10 minutes, at 08:00 through 08:59 and 20:00 through 20:59, every day",
    "每天，08:00 至 08:59、20:00 至 20:59 每 10 分钟",
  ],
  ["0 9 1,L * *", "At 09:00, on day 1 and the last day of the month", "每月 1 号、最后一天 09:00"],
  ["0 9 * * 1#2", "At 09:00, on the second Monday of the month", "每月的第二个周一 09:00"],
  ["0 9 * * 1#L", "At 09:00, on the last Monday of the month", "每月的最后一个周一 09:00"],
  ["0 0 1 1 *", "At 00:00, on day 1 of the month, only in January", "每月 1 号，仅限一月 00:00"],
  ["0 9 * 6-8 *", "At 09:00, every day, June through August", "每天，六月至八月 09:00"],
  ["0 9 13 * 5", "At 09:00, on day 13 of the month, and on Friday", "每月 13 号以及每周五 09:00"],
  ["0 9 1-7 * +1", "At 09:00, between day 1 and 7 of the month, only on Monday", "每月 1 号至 7 号，仅限周一 09:00"],
  [
    "0 9 1,15W * *",
    "At 09:00, on day 1 of the month; At 09:00, on the weekday nearest day 15 of the month",
    "每月 1 号 09:00; 每月的最接近 15 号的工作日 09:00",
  ],
])("%s in words", (cron_expr, en, zh) => {
  const rule = parse({ cron_expr });
  expect([describeRule(rule, "en"), describeRule(rule, "zh")]).toEqual([`${en} (Asia/Tokyo)`, `${zh}（Asia/Tokyo）`]);
});

test("intervals and one-shots in words", () => {
  expect(describeRule(parse({ every_seconds: 5400 }), "en")).toBe("Every 1 hour 30 minutes");
  expect(describeRule(parse({ every_seconds: 60 }), "zh")).toBe("每分钟");
  expect(describeRule(parse({ at: "2031-05-06T07:08" }), "en")).toBe("Once on Tue, 6 May 2031 at 07:08 (Asia/Tokyo)");
});

test.each<[RuleArguments, number]>([
  [{ every_seconds: 60 }, 43_830],
  [{ cron_expr: "0 9 * * 1-5" }, 22],
  [{ cron_expr: "@weekly" }, 4.4],
  [{ cron_expr: "@yearly" }, 0.083],
  [{ at: "2032-01-01T00:00" }, 1],
])("%j runs %d times a month", (args, runs) => {
  expect(runsPerMonth(parse(args), NOW)).toBe(runs);
});
