import { bare, groupsIn, type Phrase } from "../grammar";
import { type Span, sumOf } from "../when";

const ONES = [
  ..."one two three four five six seven eight nine ten".split(" "),
  ..."eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" "),
];
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const ORDINALS = [
  ..."first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(" "),
  ..."thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth".split(" "),
];
const DAYS = "mon tue wed thu fri sat sun".split(" ");
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

const UNITS: [string, Partial<Span>][] = [
  ["months?|mos?|mths?", { months: 1 }],
  ["seconds?|secs?|s", { seconds: 1 }],
  ["minutes?|mins?|m", { seconds: 60 }],
  ["hours?|hrs?|h", { seconds: 3600 }],
  ["days?|d", { days: 1 }],
  ["weeks?|wks?|w", { days: 7 }],
  ["fortnights?", { days: 14 }],
  ["years?|yrs?|y", { months: 12 }],
];

export const NUMBER_WORD = `(?:(?:${TENS.join("|")})(?:[ -](?:${ONES.slice(0, 9).join("|")}))?|${ONES.toReversed().join("|")})`;
export const ORDINAL = `(?:\\d\\d?(?:st|nd|rd|th)|(?:(?:twenty|thirty)[ -])?(?:${ORDINALS.join("|")})|thirtieth)`;
export const FULL_WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
export const WEEKDAY = `(?:${FULL_WEEKDAY}|(?:mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)(?![a-z])\\.?)`;
export const FULL_MONTH = "(?:january|february|march|april|june|july|august|september|october|november|december)";
export const MONTH = `(?:${FULL_MONTH}|(?:sept|${MONTHS.join("|")})\\.?)`;
/** After these, April and June are people. */
export const TO_A_PERSON = "(?:call|ring|phone|e?mail|text|message|ask|tell|meet|visit|see|pay|thank|with) ";
export const LONG_UNIT = "(?:second|sec|minute|min|hour|hr|day|night|week|weekend|fortnight|month|quarter|year)s?";
export const EVERY = "(?:every|each)(?: single)?";
export const AND = "(?:,? (?:and|&) |, ?| ?[/+&] ?)";
export const THROUGH = "(?: (?:to|through|thru|till?|until) | ?[-~] ?)";

const FRACTION = " and a (?:half|quarter)";
const COUNT = `\\d+(?:\\.\\d+)?(?:${FRACTION})?[ -]?|(?:(?:a )?half(?: an?)?|(?:a |three )?quarters? (?:of )?an|(?:a )?couple(?: of)?|an?|${NUMBER_WORD})(?:${FRACTION})?[ -]`;
// The bare number is the minutes of "1h30" and "an hour 15".
const TERM = `(${COUNT})(${UNITS.map(([names]) => names).join("|")})(?![a-z]|'(?!s? time))(${FRACTION}(?! (?:an? )?hour)|(?<=\\dh|\\dhr)[0-5]\\d(?![\\d.]| ?[ms](?:ins?|inutes?|ecs?|econds?)?\\b|m\\d))?`;
// V8 copies a group that repeats up to three times, which triples the time to compile it.
export const SPAN = `${bare(TERM)}(?:(?:,? and |,? ?)${bare(TERM)}(?! (?:of|break|walk|nap)\\b)){0,4}`;

export function numberOf(text: string): number {
  const words = text.replace(/[ -]$/, "");
  const [whole = "", fraction] = words.split(" and a ");
  if (fraction) return numberOf(whole) + numberOf(fraction);
  if (/^\d/.test(words)) return parseFloat(words);
  if (words.includes("half")) return 0.5;
  if (words.includes("quarter")) return words.startsWith("three") ? 0.75 : 0.25;
  if (words.includes("couple")) return 2;
  if (words === "thirtieth") return 30;
  if (/^an?$/.test(words)) return 1;
  return words
    .split(/[ -]/)
    .map((word) => ONES.indexOf(word) + 1 || ORDINALS.indexOf(word) + 1 || (TENS.indexOf(word) + 2) * 10)
    .reduce((sum, value) => sum + value);
}

export function readSpan(text: string): Span {
  return sumOf(
    groupsIn(text, TERM).map(([count = "", name = "", more = ""]) => [
      numberOf(count) + (/^\d/.test(more) ? Number(more) / 60 : more ? numberOf(more.replace(" and a ", "")) : 0),
      UNITS.find(([names]) => new RegExp(`^(?:${names})$`).test(name))?.[1] ?? {},
    ]),
  );
}

export const weekdayOf = (name: string): number => DAYS.indexOf(name.slice(0, 3)) + 1;
export const monthOf = (name: string): number => MONTHS.indexOf(name.slice(0, 3)) + 1;

/** A phrase that ends where a word ends: not in "Monday's", "9:305" or "daily.csv". */
export function phrase(source: string, read: Phrase["read"], kind?: Phrase["kind"]): Phrase {
  return { pattern: new RegExp(`(?:${source})(?![a-z\\d'%°_]|(?<=\\d)[:./]\\d|\\.[a-z]{2})`, "y"), read, kind };
}
