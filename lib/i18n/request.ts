import { cookies, headers } from "next/headers";
import { getRequestConfig } from "next-intl/server";
import { LOCALE_COOKIE, pickLocale } from "@/lib/domain/locale";
import type { Locale } from "@/lib/i18n/locales";
import { PAGES } from "./catalogue";
import type { pages } from "./en";

declare module "next-intl" {
  interface AppConfig {
    Locale: Locale;
    Messages: typeof pages;
  }
}

export default getRequestConfig(async () => {
  const locale = pickLocale((await cookies()).get(LOCALE_COOKIE)?.value, (await headers()).get("accept-language"));
  // The zone is unused: times are formatted in the browser, in its own.
  return { locale, messages: PAGES[locale] as typeof pages, timeZone: "UTC" };
});
