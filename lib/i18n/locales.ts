export const LOCALES = ["en", "zh"] as const;

export type Locale = (typeof LOCALES)[number];

/** BCP 47, with the script where a language has several, so that a browser picks the right glyphs. */
export const LANGUAGE_TAGS: Record<Locale, string> = { en: "en", zh: "zh-Hans" };

/** In the language itself, so that someone who can't read the present one finds it. */
export function languageName(locale: Locale): string {
  return new Intl.DisplayNames(locale, { type: "language" }).of(LANGUAGE_TAGS[locale]) ?? locale;
}

/** A sentence that Belfry itself says, in every language of the interface. */
export type Words = Record<Locale, string>;

export function isLocale(tag: string | undefined): tag is Locale {
  return LOCALES.some((locale) => locale === tag);
}

export function inEachLocale(render: (locale: Locale) => string): Words {
  return Object.fromEntries(LOCALES.map((locale) => [locale, render(locale)])) as Words;
}
