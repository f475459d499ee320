import type { config as en } from "@/lib/i18n/en/server/config";
import type { Translation } from "@/lib/i18n/translation";

export const config: Translation<typeof en> = {};
