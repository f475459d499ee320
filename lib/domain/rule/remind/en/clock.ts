import { BOUND, groupsIn, type Leftover, type Phrase, UNSUPPORTED, VAGUE } from "../grammar";
import { type Clock, isOpen, type Period, type When } from "../when";
import { AND, LONG_UNIT, MONTH, NUMBER_WORD, numberOf, phrase, THROUGH } from "./words";

export const PERIOD = "(?:morning|afternoon|evening|night)";

const AT = "(?:(?:at )?(?:around|about|approx\\.?|approximately|exactly) |at ?|(?:at )?[@~] ?)";
const HOUR = `(?:\\d\\d?|${NUMBER_WORD})`;
const HALF = "(?: ?[ap]\\.m\\b\\.?| ?[ap]m|(?<=\\d)[ap])(?![a-z])";
const SPOKEN_MINUTES = "(?:oh[ -][a-z]+|ten|fifteen|(?:twenty|thirty|forty|fifty)(?:[ -]five)?)";
const NAMED = "(?:12(?::00)? ?)?(?:noon|midday|midnight)";
const IN_PERIOD = `(?: (?:in the|at) ${PERIOD})`;
const OCLOCK = " ?o'? ?clock";

/** Forms that can only be a time of day. */
const MARKED = `(?:${[
  `(?:(?:a )?quarter|half|${HOUR} min(?:ute)?s?) (?:past|to) (?:${NAMED}|${HOUR}(?:${HALF})?)`,
  `(?:five|ten|twenty(?:[ -]five)?|5|10|20|25) past (?:${NAMED}|${HOUR}(?:${HALF})?)`,
  NAMED,
  `(?:\\d{3,4}|${HOUR}(?:[:. ]\\d\\d(?::00)?|[ -]${SPOKEN_MINUTES})?)(?:${OCLOCK})?${HALF}`,
  "\\d\\d?:\\d\\d(?::00)?(?: ?h(?:rs)?\\b)?",
  `${HOUR}${OCLOCK}`,
].join("|")})${IN_PERIOD}?`;
/** Forms that are one only after "at", or among other times. */
const UNMARKED = `(?:(?:[01]\\d|2[0-3]|[1-9])[0-5]\\d(?: ?h(?:rs|ours)?)?|\\d\\d?h(?:[0-5]\\d)?|${HOUR}(?:\\.\\d\\d|[ -]${SPOKEN_MINUTES})?)(?![a-z\\d]{4}|\\d|[ -]${LONG_UNIT}\\b)${IN_PERIOD}?`;
const CLOCK = `(?:${MARKED}|${UNMARKED})`;
const TRAILER = "(?: ?-?ish| sharp)?";

function readClock(text: string): Clock {
  const [, words = "", period] = new RegExp(`^(.*?)(?: (?:in the|at) (${PERIOD}))?$`).exec(text) ?? [];
  if (period) return { ...readClock(words), period: period as Period };
  const [, part, way, rest = ""] = /^(.*?)(?: min\w*)? (past|to) (.*)/.exec(words) ?? [];
  if (part) {
    const { hour, exact } = readClock(rest);
    const minutes = numberOf(part) * (/half|quarter/.test(part) ? 60 : 1);
    // "Quarter to twelve pm" is in the morning, so the half of the day is settled before the hour is taken off.
    if (way === "to") return { hour: exact ? (hour + 23) % 24 : hour - 1 || 12, minute: 60 - minutes, exact };
    return { hour, minute: minutes, exact };
  }
  if (/noon|mid/.test(words)) return { hour: words.includes("night") ? 24 : 12, minute: 0, exact: true };

  const half = /([ap])(?:\.?m\.?)?$/.exec(words)?.[1];
  const [, hours = "", minutes = ""] =
    /^(\d\d?)(\d\d)(?!\d)/.exec(words) ??
    new RegExp(`^(${HOUR})(?:[:.h -](?:oh[ -])?(\\d\\d|${NUMBER_WORD}))?`).exec(words) ??
    [];
  const [hour, minute] = [numberOf(hours), minutes ? numberOf(minutes) : 0];
  if (!half) return { hour, minute, exact: /^0|^\d{4}|\d ?h/.test(words) };
  // 17am is no time at all, and 99 says so.
  if (hour > 12) return { hour: half === "p" ? hour : 99, minute, exact: true };
  return { hour: (hour % 12) + (half === "p" ? 12 : 0), minute, exact: true };
}

const clocksIn = (text: string): Clock[] => groupsIn(text, `(${CLOCK})`).map(([one = ""]) => readClock(one));

function readClocks([text = ""]: string[]): When | Leftover {
  const clocks = clocksIn(text);
  const last = clocks.at(-1);
  // In "7 and 9pm", the 7 may be either.
  const unsure = (clock: Clock): boolean => isOpen(clock) && clock.hour > 5 && clock.hour < (last?.hour ?? 0) - 12;
  return /pm|p\.m/.test(text) && clocks.some(unsure) ? UNSUPPORTED() : { clocks };
}

const readWindow = ([from = "", to = ""]: string[]): When => ({ window: [readClock(from), readClock(to)] });

export const CLOCK_PHRASES: Phrase[] = [
  phrase(`(?:from|between) (${CLOCK})(?:${THROUGH}| and )(${CLOCK})`, readWindow),
  phrase(
    `${AT}?(${MARKED}(?:(?:, ?${CLOCK}){0,6},? (?:and|&) (?:again )?(?:at )?${CLOCK}|(?:${AND}(?:at )?${MARKED}){1,8}))`,
    readClocks,
  ),
  phrase(`${AT}?(${UNMARKED}(?:, ?${CLOCK}){0,6}${AND}(?:at )?${MARKED})`, readClocks),
  phrase(`${AT}(${UNMARKED}(?:(?:, ?${CLOCK}){0,6},? (?:and|&) (?:at )?${CLOCK}|(?:, ?${CLOCK}){2,8}))`, readClocks),
  phrase(`${AT}?(${MARKED})${THROUGH}(${MARKED})`, readWindow),
  phrase(`${AT}?(\\d\\d?)${THROUGH}(${MARKED})`, readWindow),
  phrase(`(\\d\\d?(?:${HALF})?)${THROUGH}(\\d\\d?)`, readWindow, "follower"),
  phrase(`${AT}(${MARKED})${TRAILER}`, readClocks),
  phrase(`(${MARKED})${TRAILER}`, readClocks, "name"),
  phrase(`${AT}?(${HOUR}(?:\\.\\d\\d)?${IN_PERIOD})`, readClocks),
  phrase(
    `(?:at )?(?:minute |:)(\\d\\d?)(?: past(?: the hour)?)?`,
    ([minute]) => ({ minutePast: Number(minute) }),
    "follower",
  ),
  phrase(
    `(?:at )?(half|(?:a )?quarter|\\d\\d?)(?: min(?:ute)?s?)? past(?: the hour)?(?! ${HOUR}\\b)`,
    ([part = ""]) => ({
      minutePast: numberOf(part) * (/^\d/.test(part) ? 1 : 60),
    }),
  ),
  phrase("on the (half )?hour", ([half]) => ({ minutePast: half ? 30 : 0 })),
  phrase(`${AT}(${UNMARKED})(?! ${MONTH} 20\\d\\d)${TRAILER}`, readClocks, "number"),
  phrase(`(${UNMARKED})(?: ?-?ish| sharp)`, readClocks),
  phrase(`(?<=^|\\bme )(\\d\\d?)(?= (?:tonight|tomorrow|today|this ${PERIOD}))`, readClocks),
  phrase(`(${UNMARKED})(?=$|[,.!]|: | - | to [a-z])`, readClocks, "follower"),
  phrase(`(?:in|during) the (${PERIOD})|at (night)`, (names) => ({ period: names.find(Boolean) as Period })),
  phrase("in the ([ap])\\.?m\\.?", ([half]) => ({ period: half === "a" ? "morning" : "afternoon" })),
  phrase("(?<!good )(morning|afternoon|evening)", ([name]) => ({ period: name as Period }), "name"),
  // Elsewhere it is as likely to be a movie night.
  phrase("night", () => ({ period: "night" }), "follower"),
  phrase("(?:at |by )?(?:the )?(?:end of (?:the )?(?:work ?)?day|close of (?:business|play)|eod|cob)", VAGUE),
  phrase(
    "(?!at (?:the )?(?:work|school|class))(?:at|around|after|before|during|over|by) (?:the )?(?:breakfast|brunch|lunch|dinner|supper|work|school|class|bed|dawn|dusk|sunrise|sunset)(?: ?time)?",
    VAGUE,
  ),
  phrase(
    "(?:at )?(?:lunch|dinner|bed|tea)time|first thing|last thing|overnight|(?:when|once|after|before) (?:i|we)",
    VAGUE,
  ),
  phrase(
    `(?:by|before|after) ${CLOCK}|during (?:the )?day|all day|(?:during |in )?(?:work(?:ing)?|business|office|waking) hours`,
    VAGUE,
  ),
  phrase(`from ${MARKED}`, BOUND),
];
