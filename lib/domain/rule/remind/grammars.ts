import type { Locale } from "@/lib/i18n/locales";
import { ENGLISH } from "./en";
import type { Grammar } from "./grammar";
import { CHINESE } from "./zh";

// Grammars of our own: chrono-node reads "day after tomorrow" as tomorrow, and skips the words it doesn't know.
const BY_LOCALE: Record<Locale, Grammar> = { zh: CHINESE, en: ENGLISH };

export const GRAMMARS = Object.values(BY_LOCALE);

type Cue = { [Key in keyof Grammar]-?: Grammar[Key] extends RegExp ? Key : never }[keyof Grammar];

/** What the first grammar to find this cue in `text` matched, or null. */
export function findCue(cue: Cue, text: string): string | null {
  return GRAMMARS.map((grammar) => grammar[cue].exec(text)?.[0]).find((found) => found !== undefined) ?? null;
}
