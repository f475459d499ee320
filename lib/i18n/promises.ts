import { type PromiseCues, promises as en } from "./en/promises";
import type { Locale } from "./locales";
import { promises as zh } from "./zh/promises";

export const PROMISE_CUES: Record<Locale, PromiseCues> = { en, zh };
