import { getRequestConfig } from "next-intl/server";
import { cookies, headers } from "next/headers";
import type { Locale } from "@/lib/domain/errors";
import { LOCALE_COOKIE, pickLocale } from "@/lib/domain/locale";
import { en } from "./en";
import type { Translation } from "./translation";
import { zh } from "./zh";

declare module "next-intl" {
  interface AppConfig {
    Locale: Locale;
    Messages: typeof en;
  }
}

const MESSAGES: Record<Locale, Translation<typeof en>> = { en, zh };

export default getRequestConfig(async () => {
  const locale = pickLocale((await cookies()).get(LOCALE_COOKIE)?.value, (await headers()).get("accept-language"));
  // The zone is unused: times are formatted in the browser, in its own.
  return { locale, messages: MESSAGES[locale] as typeof en, timeZone: "UTC" };
});
