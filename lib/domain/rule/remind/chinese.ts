import { PLACES } from "../zone";
import { delayOf, type Period, type Phrase, type When } from "./when";

const DIGITS = "零一二三四五六七八九";
const SECONDS: Record<string, number> = {
  秒: 1,
  分: 60,
  刻: 900,
  小: 3600,
  钟: 3600,
  天: 86_400,
  周: 604_800,
  星: 604_800,
  礼: 604_800,
};
const DAYS_AHEAD: Record<string, number> = { 昨: -1, 今: 0, 明: 1, 后: 2, 大后: 3 };
const PERIODS: [RegExp, Period][] = [
  [/凌晨/, "am"],
  [/早|晨|上午/, "morning"],
  [/中午/, "noon"],
  [/下午/, "afternoon"],
];

const NUMBER = String.raw`\d+(?:\.\d+)?|[零〇一二两三四五六七八九十百]+`;
const UNIT = "秒钟?|分钟?|刻钟|小时|钟头|天|周|星期|礼拜";
const SPAN = `(${NUMBER}|半) ?个?(半)?(${UNIT})(半)?`;
const SPANS = `(?:${SPAN.replaceAll(/\((?!\?)/g, "(?:")} ?){1,4}`;
const WEEK = "(?:周|星期|礼拜)";
const WEEKDAY = "[一二三四五六日天1-7]";

function numberOf(text = "0"): number {
  if (/^\d/.test(text)) return Number(text);
  if (text === "半") return 0.5;
  let [total, digit] = [0, 0];
  for (const char of text.replaceAll("两", "二").replaceAll("〇", "零")) {
    if (DIGITS.includes(char)) digit = digit * 10 + DIGITS.indexOf(char);
    else [total, digit] = [total + (digit || 1) * (char === "十" ? 10 : 100), 0];
  }
  return total + digit;
}

function secondsOf(text = ""): number {
  let seconds = 0;
  for (const [, count, half, unit = "", halfAfter] of text.matchAll(new RegExp(SPAN, "g"))) {
    seconds += (numberOf(count) + ((half ?? halfAfter) ? 0.5 : 0)) * (SECONDS[unit.charAt(0)] ?? 0);
  }
  return seconds;
}

const weekdayOf = (name = ""): number => (/[日天]/.test(name) ? 7 : numberOf(name));
const periodOf = (name = ""): Period => PERIODS.find(([pattern]) => pattern.test(name))?.[1] ?? "evening";
const optional = (text: string | undefined): number | undefined => (text ? numberOf(text) : undefined);

function weekdaysOf(text = ""): When {
  const ranges = text.replaceAll(new RegExp(WEEK, "g"), "").match(new RegExp(`${WEEKDAY}(?:[到至]${WEEKDAY})?`, "g"));
  return {
    repeat: {
      weekdays: (ranges ?? [])
        .map((range) =>
          range
            .split(/[到至]/)
            .map(weekdayOf)
            .join("-"),
        )
        .join(","),
    },
  };
}

function phrase(source: string, read: Phrase["read"], follows = false): Phrase {
  return { pattern: new RegExp(`(?:在|于)?(?:${source})`, "y"), read, follows };
}

/** The first that matches wins. */
export const CHINESE: Phrase[] = [
  phrase("每个?工作日|工作日每天|^工作日", () => ({ repeat: { weekdays: "1-5" } })),
  phrase("每个?周末", () => ({ repeat: { weekdays: "6,0" } })),
  phrase("每一?[天日]|天天|每(?=[早晚])", () => ({ repeat: { weekdays: "*" } })),
  // In 每周一三点 the 三 is the hour.
  phrase(`每个?(${WEEK}${WEEKDAY}(?:[、,和到至]?${WEEK}?${WEEKDAY}(?![\\d十]*[点:时])){0,6})`, ([days]) =>
    weekdaysOf(days),
  ),
  phrase("每个?月", () => ({ repeat: "monthly" })),
  phrase("每年", () => ({ repeat: "yearly" })),
  phrase(`每[隔过]? ?(${SPANS})`, ([spans]) => ({ interval: secondsOf(spans) })),
  phrase("每个?(秒钟?|分钟|小时)", ([unit]) => ({ interval: secondsOf(`1${unit}`) })),
  phrase(`(${NUMBER}) ?(个月|年)[以之]?后`, ([count, unit]) => ({
    day: { kind: "ahead", days: 0, months: numberOf(count) * (unit === "年" ? 12 : 1), sameTime: true },
  })),
  phrase(`(?:再?过)?(${SPANS})[以之]?后|再?过 ?(${SPANS})|^(${SPANS})(?<= )`, (spans) =>
    delayOf(secondsOf(spans.find(Boolean))),
  ),
  phrase("(昨|今|明|大后|后)[天日]|(今|明)(?=[早晚晨夜])", (names) => ({
    day: { kind: "ahead", days: DAYS_AHEAD[names.find(Boolean) ?? ""] ?? 0 },
  })),
  phrase(`(下下|下|这|本)?个?${WEEK}(${WEEKDAY})`, ([which, name]) => ({
    day: { kind: "weekday", weekday: weekdayOf(name), weeks: which ? which.split("下").length - 1 : undefined },
  })),
  phrase(`(?:(${NUMBER}) ?年 ?)?(${NUMBER}) ?月 ?(${NUMBER}) ?[日号]`, ([year, month, day]) => ({
    day: { kind: "date", year: optional(year), month: numberOf(month), day: numberOf(day) },
  })),
  phrase(`^(${NUMBER}) ?[日号](?![楼线门])|(?<=每个?月的? ?)(${NUMBER}) ?[日号]`, (days) => ({
    day: { kind: "date", day: numberOf(days.find(Boolean)) },
  })),
  phrase(
    `(凌晨|早上|早晨|清晨|上午|中午|下午|傍晚|晚上|夜里|半夜|(?<=[今明每])[早晚晨夜]|[早晚](?!一点)(?= ?(?:${NUMBER})[点:]))`,
    ([name]) => ({
      period: periodOf(name),
    }),
  ),
  // 一点 after these is "a little".
  phrase(
    `(?!(?<=(?<![今明每])[早晚]|[快慢多少有差喝吃买])一点)(${NUMBER}) ?[点时](?!间)(?:[钟整]|(半)|([一三13])刻| ?(${NUMBER}) ?分|(\\d\\d|[零〇][一二三四五六七八九]|[二三四五]?十[一二三四五六七八九]?))?`,
    ([hour = "", half, quarters, minutes, bare]) => ({
      clock: { hour: numberOf(hour), minute: half ? 30 : numberOf(quarters) * 15 + numberOf(minutes ?? bare) },
    }),
  ),
  phrase(`(${Object.keys(PLACES).join("|")})时间`, ([place = ""]) => ({ zone: PLACES[place] })),
];
