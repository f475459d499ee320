import fc from "fast-check";
import { expect, test } from "vitest";
import { isRefusal } from "../errors";
import { parseRemind } from "./remind";

// Wednesday, 10:17 in Shanghai. No phrase below names what a reminder would mean without it, such as 09:00 or today.
const NOW = new Date("2031-01-15T02:17:00Z");

const LANGUAGES = {
  English: {
    spaces: [" ", ", "],
    messages: ["call the bank", "water 3 plants", "book the Friday room", "send the daily report", "ask about lunch"],
    times: ["at 1pm", "tomorrow", "on Monday at 11:30", "in 20 minutes", "every Thursday", "every day at 7am", "May 6"],
    extras: [
      ...["at 6:45pm", "at noon", "in the evening", "on Saturday", "next Tuesday", "the day after tomorrow"],
      ...["on the 28th", "on 14 June", "27/8", "next month", "in 3 hours", "in 2 weeks", "every Sunday", "on weekdays"],
      ...["monthly", "every 5 minutes", "every other week", "twice a day", "on Easter Sunday", "Tokyo time", "tomorow"],
    ],
  },
  Chinese: {
    spaces: ["", " ", "，"],
    messages: ["给银行打电话", "多喝一点水", "把周五的材料发出去", "写日报", "买5号电池"],
    times: ["下午4点", "明天", "周一上午11点半", "20分钟后", "每周四", "每天早上7点", "5月6日"],
    extras: [
      ...[
        "晚上6点45分",
        "中午12点",
        "周六",
        "下周二",
        "后天",
        "28号",
        "6月14日",
        "下个月",
        "月底",
        "3小时后",
        "两周后",
      ],
      ...["每周日", "工作日", "每月", "每隔5分钟", "隔周", "每天两次", "端午节", "东京时间"],
    ],
  },
};

function ruleOf(text: string) {
  try {
    return parseRemind(text, "Asia/Shanghai", NOW).rule;
  } catch (error) {
    if (isRefusal(error)) return "refused";
    throw error;
  }
}

test.each(Object.entries(LANGUAGES))(
  "in %s, adding a time phrase to a reminder changes its rule or refuses it",
  (_, { spaces, messages, times, extras }) => {
    const [space, message, time, extra] = [spaces, messages, times, extras].map((list) => fc.constantFrom(...list));
    const reminder = fc.record({ space, message, time, extra, timeFirst: fc.boolean(), place: fc.nat(2) });
    fc.assert(
      fc.property(reminder, ({ space, message, time, extra, timeFirst, place }) => {
        const parts = timeFirst ? [time, message] : [message, time];
        const before = ruleOf(parts.join(space));
        expect(before).not.toBe("refused");
        expect(ruleOf(parts.toSpliced(place, 0, extra).join(space))).not.toEqual(before);
      }),
      { seed: 13, numRuns: 600 },
    );
  },
);

test("any jumble of time words gives a rule or a refusal, never another error", () => {
  const words = Object.values(LANGUAGES).flatMap(({ times, extras }) => [...times, ...extras].join(" ").split(" "));
  const jumble = fc.array(fc.constantFrom(...words, "0", "99999999999", "-", "from", "and", "到"), { maxLength: 7 });
  fc.assert(
    fc.property(jumble, (parts) => {
      expect(ruleOf(`${parts.join(" ")} x`)).toSatisfy((rule) => rule === "refused" || "tz" in rule);
    }),
    { seed: 13, numRuns: 400 },
  );
});
