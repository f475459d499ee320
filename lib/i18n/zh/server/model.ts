import type { model as en } from "@/lib/i18n/en/server/model";
import type { Translation } from "@/lib/i18n/translation";

export const model: Translation<typeof en> = {};
