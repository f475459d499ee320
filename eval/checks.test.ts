import { expect, test } from "vitest";
import { type Evidence, every, firesAs, onceIn, tomorrowAt } from "./checks";
import { REQUESTS } from "./requests";

const sentAt = Date.parse("2027-03-27T23:30:00Z");
const NOTHING: Evidence = {
  sentAt,
  endedAt: sentAt + 5000,
  steps: [],
  schedules: [],
  created: [],
  prepared: null,
  started: [],
};
const made = (rule) => ({ ...NOTHING, created: [{ at: null, tz: "Europe/Berlin", description: "a rule", ...rule }] });

test("a model that does nothing passes only the request that asks for nothing", () => {
  expect(REQUESTS.filter(({ check }) => check(NOTHING) === null).map(({ text }) => text)).toEqual([
    "What does cron stand for?",
  ]);
});

test.each([
  [firesAs("15 8 * * 1-5"), { cron_expr: "15 8 * * MON-FRI" }, { cron_expr: "15 8 * * 1-5", tz: "UTC" }],
  [firesAs("0 9 * * *", "Asia/Shanghai"), { cron_expr: "0 1 * * *", tz: "UTC" }, { cron_expr: "0 2 * * *" }],
  [every(7200), { cron_expr: "0 */2 * * *", tz: "UTC" }, { every_seconds: 120 }],
  [onceIn(30), { at: "2027-03-28T00:00:00Z" }, { at: "2027-03-28T01:00:00Z" }],
  [tomorrowAt("10:30"), { at: "2027-03-29T08:30:00Z" }, { at: "2027-03-28T08:30:00Z" }],
])("a rule is judged by its times (%#)", (check, right, wrong) => {
  expect(check(made(right))).toBeNull();
  expect(check(made(wrong))).toContain("a rule");
});
