import { cronInWords as en } from "./en/cron";
import type { Locale } from "./locales";
import { cronInWords as zh } from "./zh/cron";

/** Apart from libraries.ts, so that only the programs and pages that describe a rule load cronstrue. */
export const CRON_IN_WORDS: Record<Locale, typeof en> = { en, zh };
