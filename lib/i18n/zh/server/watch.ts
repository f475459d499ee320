import type { watch as en } from "@/lib/i18n/en/server/watch";
import type { Translation } from "@/lib/i18n/translation";

export const watch: Translation<typeof en> = {
  observed: {
    notChecked: "未检查：{cause}",
    noSandbox: "此工作进程没有沙箱，而该命令未获准在沙箱外运行。请安装 bubblewrap，或重新设置该命令并批准。",
    unreachable: "无法连接",
    badCertificate: "无法连接（{code}）",
    binary: "[{type}，{bytes} 字节，摘要 {digest}]",
    unknownType: "数据",
    timedOut: "{seconds} 秒后超时",
    exitCode: "退出码 {code}",
    cut: "[已截断。完整内容的摘要：{digest}]",
  },
  change: {
    before: "之前：",
    now: "现在：",
    diff: "变化（- 之前，+ 现在）：",
    more: "其余变化已省略。",
  },
};
