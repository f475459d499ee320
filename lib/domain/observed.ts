import type { Locale, Words } from "@/lib/i18n/locales";

/** What one check of a watch saw. */
export interface Observed {
  /** The text that is compared. The parts that Belfry wrote, such as "Exit code 1", are in English. */
  value: string;
  /** Those parts in every language, so that a long page isn't stored once for each. */
  phrases?: Words[];
}

export function observedIn({ value, phrases = [] }: Observed, locale: Locale): string {
  return phrases.reduce((text, phrase) => text.replace(phrase.en, () => phrase[locale]), value);
}
