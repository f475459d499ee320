import type { rule as en } from "@/lib/i18n/en/server/rule";
import type { Translation } from "@/lib/i18n/translation";

export const rule: Translation<typeof en> = {};
