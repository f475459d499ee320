import type { input as en } from "@/lib/i18n/en/server/input";
import type { Translation } from "@/lib/i18n/translation";

export const input: Translation<typeof en> = {
  required: "{count, plural, other {缺少必填项}} {fields}。",
  unknown:
    "{count, plural, other {无法识别参数}} {names}，未执行任何操作。{knownCount, plural, =0 {此处不接受参数。} other {此处可用：{known}。}}",
  withNearest: "{name}（最接近的是 {near}）",
  givenTwice: "{name} 出现了不止一次，请只给一个值。",
  wrongField: "{field}：{problem}",
  wrong: "输入：{problem}",
  notModelId: "应为“服务/模型”的形式，服务是 anthropic、openai、google 或 compatible 之一",
  tooManyPrices: "最多 {max} 项",
};
