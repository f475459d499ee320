import type { checks as en } from "@/lib/i18n/en/pages/checks";
import type { Translation } from "@/lib/i18n/translation";

export const checks: Translation<typeof en> = {
  check_command: { label: "检查命令", hint: "智能体声称完成时在沙箱中运行，必须成功。" },
  check_frozen: { label: "冻结的文件", hint: "每行一个模式。智能体改动了匹配的文件，检查即失败。" },
  checked: "已检查",
  warning: "需要查看",
};
