import type { engine as en } from "@/lib/i18n/en/server/engine";
import type { Translation } from "@/lib/i18n/translation";

export const engine: Translation<typeof en> = {};
