import type { failures as en } from "@/lib/i18n/en/server/failures";
import type { Translation } from "@/lib/i18n/translation";

export const failures: Translation<typeof en> = {};
