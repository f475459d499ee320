import type { tools as en } from "@/lib/i18n/en/server/tools";
import type { Translation } from "@/lib/i18n/translation";

export const tools: Translation<typeof en> = {
  timeoutTooLong: "单位是秒而不是毫秒，最大为 {max}",
  commandUnusable: "命令不能包含 NUL，也不能超过 120 KB。请把它写入文件后再运行。",
  pageTooComplex: "页面过于复杂，无法转换为文本。请换一个地址。",
};
