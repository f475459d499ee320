import { type AdmissionCues, admissions as en } from "./en/admissions";
import type { Locale } from "./locales";
import { admissions as zh } from "./zh/admissions";

export const ADMISSION_CUES: Record<Locale, AdmissionCues> = { en, zh };
