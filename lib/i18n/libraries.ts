import { libraries as en } from "./en/libraries";
import type { Locale } from "./locales";
import { libraries as zh } from "./zh/libraries";

/** Each language for the libraries that bring words of their own. */
export const LIBRARIES: Record<Locale, typeof en> = { en, zh };
