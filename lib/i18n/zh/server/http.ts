import type { http as en } from "@/lib/i18n/en/server/http";
import type { Translation } from "@/lib/i18n/translation";

export const http: Translation<typeof en> = {};
