import type { tools as en } from "@/lib/i18n/en/server/tools";
import type { Translation } from "@/lib/i18n/translation";

export const tools: Translation<typeof en> = {
  timeoutTooLong: "单位是秒而不是毫秒，最大为 {max}",
};
