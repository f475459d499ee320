export const LOCALES = ["en", "zh"] as const;

export type Locale = (typeof LOCALES)[number];

/** A sentence that Belfry itself says, in every language of the interface. */
export type Words = Record<Locale, string>;

export function isLocale(tag: string | undefined): tag is Locale {
  return LOCALES.some((locale) => locale === tag);
}

export function inEachLocale(render: (locale: Locale) => string): Words {
  return Object.fromEntries(LOCALES.map((locale) => [locale, render(locale)])) as Words;
}
