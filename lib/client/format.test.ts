import { expect, test } from "vitest";
import { createFormat } from "./format";

const en = createFormat("en");
const zh = createFormat("zh");

test.each([
  [-5, "0 ms", "0 毫秒"],
  [4290, "4.2 s", "4.2 秒"],
  [59_999, "59 s", "59 秒"],
  [185_000, "3 min 5 s", "3 分 5 秒"],
  [3_600_000, "1 h", "1 小时"],
  [93_700_000, "1 d 2 h", "1 天 2 小时"],
])("%i ms reads as %s", (ms, english, chinese) => {
  expect([en.duration(ms), zh.duration(ms)]).toEqual([english, chinese]);
});

test("a small cost isn't rounded to nothing, and an unknown one isn't free", () => {
  expect([null, 0, 0.00002, 0.0042, 1234.5].map(en.cost)).toEqual(["—", "$0.00", "<$0.0001", "$0.0042", "$1,234.50"]);
  expect([0.0303, 0.075, 0.294].map(en.cost)).toEqual(["$0.03", "$0.075", "$0.29"]);
});

test("a relative time has the units of a duration", () => {
  expect([7_200_000, 300_000].map((ago) => en.relative(0, ago))).toEqual(["2 h ago", "5 min ago"]);
});

test("a time can be shown in a named zone or a fixed offset", () => {
  const zones = ["Asia/Shanghai", "UTC+05:30", "America/New_York"];
  expect(zones.map((tz) => en.time("2027-01-15T02:30:00Z", tz))).toEqual(["10:30", "08:00", "21:30"]);
});
