import type { input as en } from "@/lib/i18n/en/server/input";
import type { Translation } from "@/lib/i18n/translation";

export const input: Translation<typeof en> = {
  required: "{count, plural, other {缺少必填项}} {fields}。",
  wrongField: "{field}：{problem}",
  wrong: "输入：{problem}",
  notModelId: "应为“服务/模型”的形式，服务是 anthropic、openai、google 或 compatible 之一",
  tooManyPrices: "最多 {max} 项",
};
