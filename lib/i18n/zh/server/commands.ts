import type { commands as en } from "@/lib/i18n/en/server/commands";
import type { Translation } from "@/lib/i18n/translation";

export const commands: Translation<typeof en> = {};
