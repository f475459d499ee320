import type { host as en } from "@/lib/i18n/en/server/host";
import type { Translation } from "@/lib/i18n/translation";

export const host: Translation<typeof en> = {};
