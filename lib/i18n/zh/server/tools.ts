import type { tools as en } from "@/lib/i18n/en/server/tools";
import type { Translation } from "@/lib/i18n/translation";

export const tools: Translation<typeof en> = {};
