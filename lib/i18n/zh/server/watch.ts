import type { watch as en } from "@/lib/i18n/en/server/watch";
import type { Translation } from "@/lib/i18n/translation";

export const watch: Translation<typeof en> = {};
