import { LANGUAGES } from "@/lib/i18n/languages";
import { wordingKey } from "./wording";

const NAME_CHARS = 60;
const QUOTED = /^["'“‘「『《`](.+?)["'”’」』》`](?![a-z])/i;

export interface GivenName {
  name: string;
  /** What the user wrote before naming it. */
  before: string;
}

/** The names that a user's message gives to schedules, as in "call it X", in their order. */
export function givenNames(text: string): GivenName[] {
  const found = Object.values(LANGUAGES).flatMap(({ naming }) =>
    [...text.matchAll(naming.before)].flatMap(({ 0: phrase, index }) => {
      const rest = text.slice(index + phrase.length, index + phrase.length + 2 * NAME_CHARS).trimStart();
      const name = (QUOTED.exec(rest)?.[1] ?? rest.split(naming.after, 1)[0] ?? "").trim();
      return name && name.length <= NAME_CHARS ? [{ name, before: text.slice(0, index) }] : [];
    }),
  );
  return found.sort((a, b) => a.before.length - b.before.length);
}

/** How late in `text` a word of `message` occurs; -1 if none does. */
function lastMention(text: string, message: string): number {
  const words = message.toLowerCase().match(/[a-z\d]{4,}|\p{Script=Han}{2}/gu) ?? [];
  const lower = text.toLowerCase();
  return Math.max(-1, ...words.slice(0, 50).map((word) => lower.lastIndexOf(word)));
}

/** Which of the names belongs to each message, when several schedules are made at once. */
export function assignNames(names: GivenName[], messages: string[]): (string | undefined)[] {
  const distinct = names.filter(
    ({ name }, at) => names.findIndex((n) => wordingKey(n.name) === wordingKey(name)) === at,
  );
  if (distinct.length >= messages.length) return distinct.slice(0, messages.length).map(({ name }) => name);
  const owners = distinct.map(({ before }) => {
    const mentions = messages.map((message) => lastMention(before, message));
    return mentions.indexOf(Math.max(...mentions));
  });
  return messages.map((_, at) => distinct[owners.indexOf(at)]?.name);
}
