import { bare, groupsIn, type Phrase } from "../grammar";
import { type Span, sumOf } from "../when";

const DIGITS = "零一二三四五六七八九";
const POWERS: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };

const UNITS: [string, Partial<Span>][] = [
  ["秒钟?", { seconds: 1 }],
  ["分钟?|mins?", { seconds: 60 }],
  ["刻钟?", { seconds: 900 }],
  ["小时|钟头|h", { seconds: 3600 }],
  ["天|日", { days: 1 }],
  ["周|星期|礼拜", { days: 7 }],
  ["(?<=[个半])月", { months: 1 }],
  ["年", { months: 12 }],
];

export const NUMBER = "(?:\\d{1,9}|[零一二两三四五六七八九十百千]{1,7})";
export const WEEK = "(?:周|星期|礼拜)";
export const AND = " ?(?:[、,/和与及跟]|以及|还有) ?";
export const THROUGH = " ?[到至~-] ?";
/** After these, a number counts or labels something. */
export const MEASURE = "(?:[个位名份本张条件次遍杯瓶片粒颗组公斤米元块楼层路号人岁字]|分钟|小时)";

const TERM = `(\\d+\\.\\d+|${NUMBER}|半) ?个?(半)?个?(${UNITS.map(([names]) => names).join("|")})(半(?!个?小时))?`;
export const SPAN = `${bare(TERM)}(?:[ 零又]?${bare(TERM)}){0,4}`;

export function numberOf(text: string): number {
  if (/^\d/.test(text)) return Number(text);
  if (text === "半") return 0.5;
  // 一百二 is 120.
  const short = /[百千][^零十百]$/.test(text) ? (POWERS[text.at(-2) ?? ""] ?? 10) / 10 : 1;
  let [total, digit] = [0, 0];
  for (const char of text.replaceAll("两", "二")) {
    if (DIGITS.includes(char)) digit = digit * 10 + DIGITS.indexOf(char);
    else [total, digit] = [total + (digit || 1) * (POWERS[char] ?? 0), 0];
  }
  return total + digit * short;
}

export function readSpan(text: string): Span {
  return sumOf(
    groupsIn(text, TERM).map(([count = "", half, name = "", halfAfter]) => [
      numberOf(count) + (half || halfAfter ? 0.5 : 0),
      UNITS.find(([names]) => new RegExp(`(?:${names})$`).test(`个${name}`))?.[1] ?? {},
    ]),
  );
}

/** A phrase that doesn't start in the middle of a number. */
export function phrase(source: string, read: Phrase["read"], kind?: Phrase["kind"]): Phrase {
  const whole = "(?!(?<=\\d)\\d|(?<=[十百千])[一二三四五六七八九]|(?<=第)[\\d一二三四五六七八九十])";
  return {
    pattern: new RegExp(`${whole}(?:(?<![现正存关对由])[在于] ?|大[约概]|[以今]后(?=每))?(?:${source})`, "y"),
    read,
    kind,
  };
}
