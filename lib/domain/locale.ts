import { isLocale, type Locale } from "@/lib/i18n/locales";

export const LOCALE_COOKIE = "belfry_locale";

/** The user's own choice, else the first language of the browser's that we speak. Browsers list theirs best first. */
export function pickLocale(cookie: string | null | undefined, acceptLanguage: string | null | undefined): Locale {
  const wanted = [cookie ?? "", ...(acceptLanguage ?? "").split(",")];
  const languages = wanted.map((tag) => tag.trim().toLowerCase().split(/[-;]/)[0]);
  return languages.find(isLocale) ?? "en";
}
