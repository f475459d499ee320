import type { mcp as en } from "@/lib/i18n/en/server/mcp";
import type { Translation } from "@/lib/i18n/translation";

export const mcp: Translation<typeof en> = {};
