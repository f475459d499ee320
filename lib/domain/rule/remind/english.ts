import { invalidInline } from "../../errors";
import { delayOf, type Period, type Phrase, type When } from "./when";

const ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split(" ");
const TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const WORD = `(?:${TENS.join("|")})(?:[ -](?:${ONES.slice(0, 9).join("|")}))?|${ONES.toReversed().join("|")}`;
const COUNT = String.raw`\d+(?:\.\d+)? ?|(?:half an?|(?:a )?half|(?:a )?quarter of an|a couple(?: of)?|an?|${WORD})(?: and a half)? `;
const UNIT = "(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|[smhdw])(?![a-z'’])";
const SPAN = `(?:${COUNT})${UNIT}(?: and a half)?`;
const SPANS = `${SPAN}(?:(?:,? and |,? ?)${SPAN}){0,3}`;
const FULL_DAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const DAY = `(?:${FULL_DAY}|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)`;
const MONTH = `(?:january|february|march|april|june|july|august|sept(?:ember)?|october|november|december|${MONTHS.join("|")})`;
const NTH = String.raw`(\d\d?)(?:st|nd|rd|th)?`;
const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const ORDINAL = String.raw`(\d\d?(?:st|nd|rd|th)|${ORDINALS.join("|")})`;
const PERIOD = "(morning|afternoon|evening|night)";

const CITIES = new Map([
  ["beijing", "Asia/Shanghai"],
  ...Intl.supportedValuesOf("timeZone")
    .filter((zone) => /^(Africa|America|Asia|Australia|Europe|Pacific)\//.test(zone))
    .map((zone) => [zone.replace(/.*\//, "").replaceAll("_", " ").toLowerCase(), zone] as const),
]);

function numberOf(text: string): number {
  const words = text.toLowerCase().trim();
  if (words.endsWith(" and a half")) return numberOf(words.slice(0, -11)) + 0.5;
  if (/^\d/.test(words)) return Number(words);
  if (words.includes("half")) return 0.5;
  if (words.includes("quarter")) return 0.25;
  if (words.includes("couple")) return 2;
  const values = words.split(/[ -]/).map((word) => ONES.indexOf(word) + 1 || (TENS.indexOf(word) + 2) * 10);
  return /^an?$/.test(words) ? 1 : values.reduce((sum, value) => sum + value);
}

function secondsOf(text = ""): number {
  let seconds = 0;
  for (const [, count = "", unit = "", half] of text.matchAll(new RegExp(`(${COUNT})(${UNIT})( and a half)?`, "gi"))) {
    seconds += (numberOf(count) + (half ? 0.5 : 0)) * (SECONDS[unit.charAt(0).toLowerCase()] ?? 0);
  }
  return seconds;
}

const indexIn = (names: string[], name = ""): number => names.indexOf(name.slice(0, 3).toLowerCase()) + 1;
const periodOf = (name = ""): Period => name.toLowerCase().replace("night", "evening") as Period;
const ordinalOf = (name = ""): string => String(ORDINALS.indexOf(name.toLowerCase()) + 1 || parseInt(name));
const ahead = (days: number): When => ({ day: { kind: "ahead", days } });

function dateOf(year: string | undefined, month: number | undefined, day: string | undefined): When {
  return { day: { kind: "date", year: year ? Number(year) : undefined, month, day: Number(day) } };
}

function weekdaysOf(text = ""): When {
  const names = text.replace(/ (to|through) | ?- ?/gi, "-").match(new RegExp(`${DAY}(?:s?-${DAY})?`, "gi")) ?? [];
  const ranges = names.map((range) => range.split("-").map((name) => indexIn(DAYS, name)));
  return { repeat: { weekdays: ranges.map((range) => range.join("-")).join(",") } };
}

function clockOf([hour = "", minute = "0", half]: (string | undefined)[]): When {
  const clock = { hour: numberOf(hour), minute: Number(minute), exact: hour.startsWith("0") };
  if (!half) return { clock };
  const afternoon = half.toLowerCase() === "p" ? 12 : 0;
  return { clock: { ...clock, hour: clock.hour > 12 ? clock.hour : (clock.hour % 12) + afternoon, exact: true } };
}

function partHourOf([part = "", hour = "", half]: (string | undefined)[]): When {
  if (!/to$/i.test(part)) return clockOf([hour, /half/i.test(part) ? "30" : "15", half]);
  // "Quarter to twelve pm" is in the morning, so the half of the day is settled before the hour is taken off.
  const { hour: next = 0, exact } = clockOf([hour, "0", half]).clock ?? {};
  return { clock: { hour: exact ? (next + 23) % 24 : next - 1 || 12, minute: 45, exact } };
}

function phrase(source: string, read: Phrase["read"], follows = false): Phrase {
  const spaced = source.replaceAll(/ (?![?-])/g, String.raw`\s+`);
  return { pattern: new RegExp(`(?:${spaced})(?![a-z0-9'’]|[:./]\\d)`, "iy"), read, follows };
}

/** The first that matches wins. */
export const ENGLISH: Phrase[] = [
  phrase(`(?:every|each) (?:week|work|business ?)day|(?:on )?weekdays`, () => ({ repeat: { weekdays: "1-5" } })),
  phrase(`(?:every|each) weekend|(?:on )?weekends`, () => ({ repeat: { weekdays: "6,0" } })),
  phrase(`(?:every|each) ?day|daily(?= at| \\d)`, () => ({ repeat: { weekdays: "*" } })),
  phrase(`(?:every|each) ${PERIOD}`, ([name]) => ({ repeat: { weekdays: "*" }, period: periodOf(name) })),
  phrase(
    `(?:every|each|(?:on)?(?=\\s*${FULL_DAY}s)) ?(${DAY}s?(?:(?:,? and |, ?| to | through | ?- ?)${DAY}s?){0,6})`,
    ([days]) => weekdaysOf(days),
  ),
  phrase(`(?:every|each) week|weekly(?= on)`, () => ({ repeat: "weekly" })),
  phrase(
    `(?:on )?(?:the )?${ORDINAL}(?: day)? of (?:every|each) month|(?:every|each) ${ORDINAL}(?: day)? of the month`,
    (days) => ({ ...dateOf(undefined, undefined, ordinalOf(days.find(Boolean))), repeat: "monthly" }),
  ),
  phrase(`(?:of )?(?:every|each) month|monthly(?= on)`, () => ({ repeat: "monthly" })),
  phrase(`(?:every|each) year|yearly(?= on)`, () => ({ repeat: "yearly" })),
  phrase(`(?:every|each) (${SPANS})`, ([spans]) => ({ interval: secondsOf(spans) })),
  phrase(`(?:every|each) (second(?! ${DAY})|minute|hour)`, ([unit]) => ({ interval: secondsOf(`1${unit}`) })),
  phrase(`(?:in|after) (${COUNT})(month|year)s?`, ([count = "", unit = ""]) => ({
    day: { kind: "ahead", days: 0, months: numberOf(count) * (/^y/i.test(unit) ? 12 : 1), sameTime: true },
  })),
  phrase(`(?:in|after) (?:about )?(${SPANS})(?: from now)?`, ([spans]) => delayOf(secondsOf(spans))),
  phrase(`(${SPANS}) (?:from now|later)|^(${SPANS})`, ([later, bare]) => delayOf(secondsOf(later ?? bare))),
  phrase(`(?:the )?day after tomorrow`, () => ahead(2)),
  phrase(`tomorrow|tmrw?`, () => ahead(1)),
  phrase(`today`, () => ahead(0)),
  phrase(`yesterday`, () => ahead(-1)),
  phrase(`tonight`, () => ({ ...ahead(0), period: "evening" })),
  phrase(`this ${PERIOD}`, ([name]) => ({ ...ahead(0), period: periodOf(name) })),
  phrase(`next week(?:,| on)? (${DAY})|(?:on )?(${DAY}) next week|(?:on )?next (${DAY})`, (names) => ({
    day: { kind: "weekday", weekday: indexIn(DAYS, names.find(Boolean)), weeks: 1 },
  })),
  phrase(`next week`, () => ({ day: { kind: "weekday", weekday: 1, weeks: 1 } })),
  phrase(
    String.raw`(?:on )?(\d{4})[-/](\d\d?)[-/](\d\d?)(?:T(\d\d):(\d\d)(?::00)?(Z|[+-]\d\d:?\d\d)?)?`,
    ([y, m, d, hour, minute, zone]) => ({
      ...dateOf(y, Number(m), d),
      ...(hour && { clock: { hour: Number(hour), minute: Number(minute), exact: true } }),
      ...(zone && { zone }),
    }),
  ),
  phrase(String.raw`(?:on )?(?:${DAY},? )?(${MONTH})\.? ${NTH}(?:,? (20\d\d))?`, ([month, day, year]) =>
    dateOf(year, indexIn(MONTHS, month), day),
  ),
  phrase(String.raw`(?:on )?(?:${DAY},? )?(?:the )?${NTH} (?:of )?(${MONTH})(?:,? (20\d\d))?`, ([day, month, year]) =>
    dateOf(year, indexIn(MONTHS, month), day),
  ),
  phrase(String.raw`on the (\d\d?)(?:st|nd|rd|th)(?! floor)`, ([day]) => dateOf(undefined, undefined, day)),
  phrase(String.raw`(?:on |^)(\d\d?/\d\d?(?:/\d{2,4})?)|(\d\d?/\d\d?/\d{4})`, (dates) => {
    const date = dates.find(Boolean);
    throw invalidInline(
      "text",
      `${date} could be day first or month first. Name the month, as in “4 March”, or write 2030-03-04.`,
      `无法确定 ${date} 是日在前还是月在前。请写成“3月4日”或 2030-03-04。`,
    );
  }),
  phrase(`(?:on |this )(${DAY})|(${FULL_DAY})|(${DAY})(?= (?:at )?\\d)`, (names) => ({
    day: { kind: "weekday", weekday: indexIn(DAYS, names.find(Boolean)) },
  })),
  phrase(`(?:at )?(?:12 )?(noon|midday|midnight)`, ([name = ""]) => ({
    clock: { hour: /night/i.test(name) ? 24 : 12, minute: 0, exact: true },
  })),
  phrase(
    String.raw`(?:at )?(?:a )?(half past|quarter past|quarter to) (\d\d?|${WORD})(?: ?([ap])\.?m\.?)?`,
    partHourOf,
  ),
  phrase(String.raw`(?:at |@ ?)?(\d\d?|${WORD})(?:[:.](\d\d))? ?([ap])\.?m\.?`, clockOf),
  phrase(String.raw`(?:at |@ ?)?(\d\d?):(\d\d)(?::00)?`, clockOf),
  phrase(String.raw`at (\d\d?|${WORD})(?:\.(\d\d))?(?: o['’]?clock)?`, clockOf),
  phrase(`(?:in the|at) ${PERIOD}`, ([name]) => ({ period: periodOf(name) })),
  phrase(PERIOD, ([name]) => ({ period: periodOf(name) }), true),
  phrase(
    String.raw`(?:in )?((?:UTC|GMT)(?:[+-]\d\d?(?::\d\d)?)?|(?:Africa|America|Asia|Australia|Europe|Pacific)/[\w/-]+|[ECMP][SD]T|BST|CES?T|[IJ]ST)(?: time)?`,
    ([zone]) => ({ zone }),
    true,
  ),
  phrase(
    `(${[...CITIES.keys()].join("|")}) time`,
    ([city = ""]) => ({ zone: CITIES.get(city.toLowerCase().replace(/\s+/g, " ")) }),
    true,
  ),
];
