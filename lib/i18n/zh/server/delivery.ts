import type { delivery as en } from "@/lib/i18n/en/server/delivery";
import type { Translation } from "@/lib/i18n/translation";

export const delivery: Translation<typeof en> = {};
