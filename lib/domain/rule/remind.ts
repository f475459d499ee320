import { invalidInline } from "../errors";
import { CHINESE } from "./remind/chinese";
import { ENGLISH } from "./remind/english";
import { ruleOf, unclearTime, type When } from "./remind/when";
import type { Rule } from "./rule";

// A grammar of our own: chrono-node reads "day after tomorrow" as tomorrow and 一个半小时后 as half an hour.
const PHRASES = [...ENGLISH, ...CHINESE];

/** The time is looked for this far from either end, so that a long text costs no more than a short one. */
const REACH = 200;

const ADDRESS =
  /^(?:(?:please\s+)?(?:remind\s+)?(?:me|us)(?![\w'’-])|(?:请|麻烦)?(?:记得)?(?:提醒|叫)(?:一下)?我们?(?:一下)?)/i;
const LINK = /^(?:to|that|about)\s+/i;
const LEADING_MARKS = /^(?:[\s,，:：、;；。]|[-–—.]\s)+/;

/** Openings like "every last day" and 每个季度, as against "each child" and 每个人. */
const REPEATS = [
  /^(?:every|each)(?:\s+\S+){0,3}\s+(?:minute|hour|(?:mon|tues|wednes|thurs|fri|satur|sun|week|work|pay)?day|week(?:end)?|fortnight|month|quarter|year|morning|afternoon|evening|night)s?\b/i,
  /^每[隔逢]?[\d一二两三四五六七八九十半单双]*个?(?:[秒分天日周月季年早晚]|小时|星期|礼拜|工作日)/,
];

/** Phrases that stand next to each other, like "tomorrow" and "at 9". */
interface Mention {
  start: number;
  end: number;
  when: When;
}

function phraseAt(text: string, at: number, following: boolean): Mention | null {
  for (const { pattern, read, follows } of PHRASES) {
    pattern.lastIndex = at;
    const match = following || !follows ? pattern.exec(text) : null;
    if (match) return { start: at, end: pattern.lastIndex, when: read(match.slice(1)) };
  }
  return null;
}

function fitTogether(one: When, other: When): boolean {
  return !("delay" in one || "delay" in other || Object.keys(other).some((part) => part in one));
}

function mentionsIn(text: string): Mention[] {
  const mentions: Mention[] = [];
  for (let at = 0; at < text.length; at++) {
    if (at > REACH) at = Math.max(at, text.length - REACH);
    if (/\s/.test(text.charAt(at)) || /^[\w:/.-][a-z\d]$/i.test(text.slice(Math.max(0, at - 1), at + 1))) continue;
    const last = mentions.at(-1);
    const following = last !== undefined && /^[\s,的]*$/.test(text.slice(last.end, at));
    const found = phraseAt(text, at, following);
    if (!found) continue;
    if (following && fitTogether(last.when, found.when)) {
      Object.assign(last, { end: found.end, when: { ...last.when, ...found.when } });
    } else mentions.push(found);
    at = found.end - 1;
  }
  return mentions;
}

/** The message may name times of its own. The reminder's is the one that opens the text, else the last. */
function choose(mentions: Mention[], text: string): Mention[] {
  const [first, last] = [mentions[0], mentions.at(-1)];
  if (!first || !last) throw unclearTime();
  const closes = /^[\s.!。]*$/.test(text.slice(last.end));
  const precise = ({ when }: Mention): boolean => Boolean(when.clock ?? when.delay ?? when.interval);
  if (first.start > 0) return [closes ? last : (mentions.findLast(precise) ?? last)];
  if (first === last || precise(first) || !closes || !precise(last)) return [first];
  // "Tomorrow call Sam at 5pm" is one time in two parts; "Friday's plan in 10 minutes" is not.
  return fitTogether(first.when, last.when) ? [first, last] : [last];
}

function tidy(text: string): string {
  const bare = text.replace(LEADING_MARKS, "").replace(ADDRESS, "").replace(LEADING_MARKS, "").replace(LINK, "");
  return bare.trimEnd().replace(/[,，:：、;；]$|\s[-–—]$/, "");
}

/** One character for one, so that places found in it hold in `text`, which keeps its own punctuation. */
function plainOf(text: string): string {
  return text.replace(/[\uFF01-\uFF5E\u3000\u00A0\u202F]/g, (char) => char.normalize("NFKC"));
}

/** Reads words that are a time and nothing else. Null if any of them is not understood. */
export function parseWhen(typed: string, tz: string, now: Date): Rule | null {
  const plain = plainOf(typed.trim()).replace(/[.。]$/, "");
  const [only] = mentionsIn(plain);
  return only?.start === 0 && only.end === plain.length ? ruleOf(only.when, tz, now) : null;
}

/** Reads what follows "/remind", in English or Chinese, with the time before or after the message. */
export function parseRemind(typed: string, tz: string, now: Date): { rule: Rule; message: string } {
  const text = typed.trim().replace(ADDRESS, "").replace(LEADING_MARKS, "");
  const plain = plainOf(text);
  const chosen = choose(mentionsIn(plain), plain);

  // A repeat that wasn't understood must not become the message of a single reminder.
  const opening = plain.slice(0, Math.min(chosen[0]?.start ?? 0, REACH));
  if (REPEATS.some((repeat) => repeat.test(opening))) throw unclearTime();
  for (const { start, end } of chosen) {
    // Half-understood, as in "every other Friday" or "at 9 and 17", is worse than refused.
    const [before, after] = [plain.slice(Math.max(0, start - 20), start), plain.slice(end, end + 20)];
    if (/\b(every|each)( \w+){0,2} $|(每.{0,3}|下个?月|[明后]年|下个?周|周末)$/i.test(before)) throw unclearTime();
    if (/\b(twenty|thirty) $/i.test(before) && /^\w+(st|nd|rd|th) (day )?of /i.test(plain.slice(start, end)))
      throw unclearTime();
    if (/^\s*(and (at )?\d|until |[和到至、] ?[\d一二两三四五六七八九十]+[点:])/i.test(after)) throw unclearTime();
  }
  const rule = ruleOf(Object.assign({}, ...chosen.map(({ when }) => when)) as When, tz, now);

  const starts = [0, ...chosen.map(({ end }) => end)];
  const message = starts
    .map((from, at) => tidy(text.slice(from, chosen[at]?.start)))
    .filter((piece) => !/^[.!。！]*$/.test(piece))
    .join(/\p{Script=Han}/u.test(text.slice(chosen[0]?.start, chosen[0]?.end)) ? "" : " ");
  if (!message) {
    throw invalidInline(
      "text",
      "Say what to remind you of, as in “/remind in 10 minutes stretch”.",
      "请写上要提醒的内容，如“/remind 10分钟后 起来活动”。",
    );
  }
  return { rule, message };
}
