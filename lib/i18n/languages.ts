import { type Language, language as en } from "./en/language";
import type { Locale } from "./locales";
import { language as zh } from "./zh/language";

/** What each language has besides its messages. Input is read in all of them, whichever the interface is in. */
export const LANGUAGES: Record<Locale, Language> = { en, zh };
