import type { imports as en } from "@/lib/i18n/en/server/imports";
import type { Translation } from "@/lib/i18n/translation";

export const imports: Translation<typeof en> = {};
