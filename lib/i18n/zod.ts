import { zodErrors as en } from "./en/zod";
import type { Locale } from "./locales";
import { zodErrors as zh } from "./zh/zod";

export const ZOD_ERRORS: Record<Locale, typeof en> = { en, zh };
