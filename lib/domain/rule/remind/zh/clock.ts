import { bare, groupsIn, type Phrase, UNSUPPORTED, VAGUE } from "../grammar";
import type { Clock, Period, When } from "../when";
import { AND, MEASURE, NUMBER, numberOf, phrase, THROUGH } from "./words";

const PERIODS: [string, Period][] = [
  ["凌晨", "smallHours"],
  ["早上|早晨|清晨|清早|上午|一大早|一早|早间|早|晨", "morning"],
  ["中午|正午", "noon"],
  ["下午|午后", "afternoon"],
  ["傍晚|黄昏", "evening"],
  ["晚上|晚间|夜里|夜间|夜晚|深夜|半夜|午夜|晚|夜", "night"],
];
const PERIOD = `(?!一早[上晨])(?:${PERIODS.map(([names]) => names).join("|")})`;
const LONG_PERIOD = `(?![早晨晚夜](?![上晨间里晚]))${PERIOD}`;

const MINUTES = [
  "半",
  "[一三13]刻钟?",
  `[过零差]? ?${NUMBER} ?分(?![钟享析配])`,
  `[过差]${NUMBER}分钟`,
  "差一刻",
  `(?:\\d\\d|零[一二三四五六七八九]|[二三四五]?十[一二三四五六七八九]?)(?![\\d一二三四五六七八九]|${MEASURE})`,
].join("|");
const SUFFIX = "(?:[整正许](?=$|[ ,提叫的和、])|整(?![理合顿改修个体容])|左右|准时)?";
const HOUR = "(?:\\d\\d?|[二两]?十[一二三四五六七八九]?|[零一二两三四五六七八九])";
// 早一点 is "a little earlier".
const CLOCK = `(?![早晚]一点(?![半钟]))(${PERIOD})?的? ?(?:差(${NUMBER}分|一刻))?(${HOUR}) ?(?::(\\d\\d)(?::00)?(?!\\d| ?[ap]\\.?m)|(?:点钟?|时)(?!间|(?<=一点)[点儿])(${MINUTES})?)${SUFFIX}`;

const periodOf = (name: string): Period | undefined => PERIODS.find(([names]) => names.split("|").includes(name))?.[1];

function minutesOf(text: string): number {
  if (text === "半") return 30;
  return numberOf(new RegExp(NUMBER).exec(text.replace(/^零/, ""))?.[0] ?? "0") * (text.includes("刻") ? 15 : 1);
}

function clocksIn(text: string): Clock[] {
  return groupsIn(text, CLOCK).map(([name = "", short = "", hours = "", digits = "", spoken = ""]) => {
    const [hour, minute] = [numberOf(hours), minutesOf(short || digits || spoken)];
    const clock = { hour, minute, period: periodOf(name), exact: !name && /^0\d/.test(hours) };
    return short || spoken.startsWith("差") ? { ...clock, hour: hour - 1 || 12, minute: 60 - minute } : clock;
  });
}

const readClocks = ([text = ""]: string[]): When => ({ clocks: clocksIn(text) });

/** What 三点 counts when it means "three points". */
export const POINTS = "(?:建议|意见|要求|想法|内容|问题|原因|注意|体会|说明)";

const ONE = bare(CLOCK);

export const CLOCK_PHRASES: Phrase[] = [
  phrase(`早晚各?(${HOUR})点(半)?`, ([hour = "", half]) => ({
    clocks: (["morning", "night"] as const).map((period) => ({ hour: numberOf(hour), minute: half ? 30 : 0, period })),
  })),
  phrase("早中?晚", UNSUPPORTED),
  phrase(`从?(${ONE}${THROUGH}${ONE})(?:之间|期间)?`, ([text = ""]) => ({ window: clocksIn(text) })),
  phrase(`${PERIOD}?${HOUR}(?:${THROUGH}|[、,或])${ONE}|[两三四五六七八][三四五六七八九]点`, UNSUPPORTED),
  phrase(`(${ONE}(?:(?:${AND}| |(?=${PERIOD}))${ONE}){1,8})(?:各一次|各|分别)?`, readClocks),
  phrase(`${ONE}(?:[之以]?前(?![往台端去门])|[之以]后|多(?![喝吃穿做看带]))`, VAGUE),
  // Without these, 一点 is "a little" and 三点 may be "three points".
  phrase(`((?=${PERIOD}|差|${HOUR} ?(?:点[钟半整]|点(?:${MINUTES})))${ONE})`, readClocks),
  phrase(`((?=\\d+ ?:)${ONE})`, readClocks, "follower"),
  phrase(`(?:(?<=我| |在)|(?=\\d))(?!一[点时]|\\d+ ?:|\\d+点${POINTS})(${ONE})`, readClocks),
  phrase(`(?!一[点时]|\\d+ ?:)(${ONE})`, readClocks, "number"),
  phrase(`(?=一点)(${ONE})`, readClocks, "follower"),
  phrase(`(?<=^|我| )(?=一点)(${ONE})`, readClocks),
  phrase(
    "白天|[上工][班作]时间|[早晚]一?[点些]|[早午晚]?[饭餐][前后时]|睡觉?前|起床后|[上下]班[前后时]|放学后|到家后|有空",
    VAGUE,
  ),
  phrase("(?:半夜|深夜|午夜|凌晨)", UNSUPPORTED, "name"),
  phrase(`(${LONG_PERIOD})`, ([name = ""]) => ({ period: periodOf(name) }), "name"),
  phrase(
    "(?<=[今明每])([早晨晚夜])|([早晚])(?=$|[ ,提叫])",
    (names) => ({ period: periodOf(names.join("")) }),
    "follower",
  ),
];
