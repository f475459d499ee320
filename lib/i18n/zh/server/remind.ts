import type { remind as en } from "@/lib/i18n/en/server/remind";
import type { Translation } from "@/lib/i18n/translation";

export const remind: Translation<typeof en> = {};
