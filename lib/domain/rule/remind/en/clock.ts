import { BOUND, FIGURE, groupsIn, type Leftover, type Phrase, UNSUPPORTED, VAGUE } from "../grammar";
import { type Clock, isOpen, type Period, type When } from "../when";
import { AND, LONG_UNIT, MONTH, NUMBER_WORD, numberOf, phrase, THROUGH } from "./words";

export const PERIOD = "(?:morning|afternoon|evening|night)";

const AT =
  "(?:(?:at )?(?:around|approx\\.?|approximately|exactly) |at about |about (?=\\d+(?::| ?[ap]m))|at ?|(?:at )?[@~] ?)";
const HOUR_WORD = "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)";
const HOUR = `(?:\\d\\d?|${HOUR_WORD})`;
const HALF = "(?: ?[ap]\\.m\\b\\.?| ?[ap]m|(?<=\\d)[ap])(?![a-z])";
const SPOKEN_MINUTES = "(?:oh[ -][a-z]+|ten|fifteen|(?:twenty|thirty|forty|fifty)(?:[ -]five)?)";
const NAMED = "(?:12(?::00)? ?)?(?:noon|midday|midnight)";
const IN_PERIOD = `(?: (?:in the|at) ${PERIOD})`;
const OCLOCK = " ?o'? ?clock";

/** Forms that can only be a time of day. */
const MARKED = `(?:${[
  NAMED,
  `(?:\\d{3,4}|${HOUR}(?:[:. ]\\d\\d(?::00)?|[ -]${SPOKEN_MINUTES})?)(?:${OCLOCK})?${HALF}`,
  "\\d\\d?:\\d\\d(?::00)?(?: ?h(?:rs)?\\b)?",
  `${HOUR}${OCLOCK}`,
].join("|")})${IN_PERIOD}?`;
/** Forms that are one only after "at". */
const UNMARKED = `(?:(?:[01]\\d|2[0-3]|[1-9])[0-5]\\d(?: ?h(?:rs|ours)?)?|\\d\\d?h(?:[0-5]\\d)?|${HOUR}(?:\\.\\d\\d|[ -]${SPOKEN_MINUTES})?)(?![a-z\\d]{4}|\\d|[ -]${LONG_UNIT}\\b)${IN_PERIOD}?`;
const PAST = `(?:(?:(?:a )?quarter|half|five|ten|twenty(?:[ -]five)?|(?:\\d\\d?|[a-z]{3,7}) min(?:ute)?s?) (?:past|to)|\\d\\d? past) (?:${NAMED}|${HOUR}(?:${HALF})?)${IN_PERIOD}?`;
// Lists and ranges take fewer forms, since a pattern that repeats all of the above takes long to compile.
const LISTED = `(?:${NAMED}|(?:\\d\\d?(?:[:.]\\d\\d)?|${HOUR_WORD})(?:${HALF}|${OCLOCK})?)(?!\\d|[ -]${LONG_UNIT}\\b)${IN_PERIOD}?`;
const LISTED_MARKED = `(?=noon|mid|\\d\\d?:|[\\w.]+(?:${HALF}|${OCLOCK}| in the | at night))${LISTED}`;
/** Before these, a bare number counts nothing: "tomorrow 9 call Sam". */
const VERB = "(?:call|ring|meet|send|pay|buy|take|go|get|pick|check|leave|submit|start|ask|tell|bring|wake)";
const TRAILER = "(?: ?-?ish| sharp)?";
/** After these, 3:16 may be a verse, a ratio or a score. */
const CITING =
  "(?:\\b(?:(?:read|study|memori[sz]e|recite|quote|mix|dilute)(?: [a-z\\d]+){0,2}|genesis|exodus|psalms?|proverbs|isaiah|romans|corinthians|surah?|verses?|chapter|ratio|scale|score|odds|pace) |(?:福音|诗篇|箴言|创世记|比分|比例) ?)";
/** After these, "at 21" may be a level or a price. */
const SETTING =
  "\\b(?:(?:set(?! (?:up|off|out|the table)\\b)|keep|cap|price|bid|preheat)(?: [a-z/']+){1,3}|thermostat|temperature|volume|brightness|shares|stocks?) ";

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

const readOne = ([text = ""]: string[]): When => ({ clocks: [readClock(text)] });

function readList([text = ""]: string[]): When | Leftover {
  const clocks = groupsIn(text, `(${LISTED})`).map(([one = ""]) => readClock(one));
  const last = clocks.at(-1);
  // In "7 and 9pm", the 7 may be either.
  const unsure = (clock: Clock): boolean => isOpen(clock) && clock.hour > 5 && clock.hour < (last?.hour ?? 0) - 12;
  return /pm|p\.m/.test(text) && clocks.some(unsure) ? UNSUPPORTED() : { clocks };
}

const readWindow = ([from = "", to = ""]: string[]): When => ({ window: [readClock(from), readClock(to)] });

export const CLOCK_PHRASES: Phrase[] = [
  phrase(`(?:from|between) (${LISTED})(?:${THROUGH}| and )(${LISTED})`, readWindow),
  phrase(`${AT}?(${PAST})${TRAILER}`, readOne),
  phrase(
    `(?:${AT}|(?=${LISTED_MARKED}))(${LISTED}(?:(?:, ?${LISTED}){0,6},? (?:and|&) (?:again )?(?:at )?${LISTED}|(?:, ?\\d\\d?){2,8}))`,
    readList,
  ),
  phrase(`${AT}?((?:${LISTED}${AND}(?:at )?){1,8}${LISTED_MARKED})`, readList),
  phrase(`${AT}?(${LISTED})${THROUGH}(${LISTED_MARKED})`, readWindow),
  phrase(`(\\d\\d?(?:${HALF})?)${THROUGH}(\\d\\d?)`, readWindow, "follower"),
  phrase(`${AT}(${MARKED})${TRAILER}`, readOne),
  phrase(`(?=\\d)(?<=${CITING})\\d\\d?:\\d\\d(?!${HALF}|${IN_PERIOD})`, FIGURE, "detached"),
  phrase(`(${MARKED})${TRAILER}`, readOne, "name"),
  phrase(`${AT}?(${HOUR}(?:\\.\\d\\d)?${IN_PERIOD})`, readOne),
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
  phrase(`${AT}(\\d{3})`, readOne, "follower"),
  phrase(`(?=at )(?<=${SETTING})at \\d\\d?(?:\\.\\d\\d?)?(?! tonight| this ${PERIOD})`, FIGURE, "detached"),
  // Away from a day, "at 120" is as likely to be a price.
  phrase("at [1-9]\\d\\d(?![ -]\\d)", VAGUE, "number"),
  phrase(
    `(?<!(?:look|looking|stay|aim) )${AT}(?!\\d{3}\\b)(${UNMARKED})(?! ${MONTH} 20\\d\\d)${TRAILER}`,
    readOne,
    "number",
  ),
  phrase(`(${UNMARKED})(?: ?-?ish| sharp)`, readOne),
  phrase(`(?<=^|\\bme )(\\d\\d?)(?= (?:tonight|tomorrow|today|this ${PERIOD}))`, readOne),
  phrase(`(\\d\\d?h(?:[0-5]\\d)?|${UNMARKED}(?=$|[,.!]|: | - | to [a-z]| ${VERB}\\b))`, readOne, "follower"),
  phrase(`(?:in|during) the (${PERIOD})|at (night)`, (names) => ({ period: names.find(Boolean) as Period })),
  phrase("in the ([ap])\\.?m\\.?", ([half]) => ({ period: half === "a" ? "morning" : "afternoon" })),
  phrase("(?<!good )(morning|afternoon|evening)", ([name]) => ({ period: name as Period }), "name"),
  // Elsewhere it is as likely to be a movie night.
  phrase("night", () => ({ period: "night" }), "follower"),
  phrase(
    "(?:(?:at |by )(?:the )?)?(?:end of (?:the )?(?:work ?)?day|close of (?:business|play)|eod)",
    () => ({ clocks: [{ hour: 17, minute: 0, exact: true }] }),
    "name",
  ),
  phrase(
    "(?!at (?:the )?(?:work|school|class))(?:at|around|after|before|during|over|by) (?:the )?(?:breakfast|brunch|lunch|dinner|supper|work|school|class|bed|dawn|dusk|sunrise|sunset)(?: ?time)?",
    VAGUE,
  ),
  phrase(
    "(?:at )?(?:lunch|dinner|bed|tea)time|first thing|last thing|overnight|(?:when|once|after|before) (?:i|we)",
    VAGUE,
  ),
  phrase(
    `(?:by|before|after) ${LISTED}|during (?:the )?day|all day|(?:during |in )?(?:work(?:ing)?|business|office|waking) hours`,
    VAGUE,
  ),
  phrase(`from ${LISTED_MARKED}`, BOUND),
];
