import type { cards as en } from "@/lib/i18n/en/pages/cards";
import type { Translation } from "@/lib/i18n/translation";

export const cards: Translation<typeof en> = {
  new: "未读",
  late: "延迟",
  lateHint: "错过了预定时间，Belfry 已尽快补跑。",
  cut: "这只是一个很长的结果的开头。到任务页面阅读全文。",
  continue: "继续",
  retried: "“{label}”已重新开始运行。",
  ask: "就此提问",
  askTask: "关于“{label}”（任务 {id}）：",
  askOther: "关于“{label}”：",
  seen: "智能体已读",
  unseen: "智能体尚未读到",
  unseenHint: "每一轮开始时，智能体会读到上一轮以来最新的 {count} 张卡片。更早的请用“就此提问”。",
  inChat: "在对话中查看",
  markRead: "标为已读",
  snooze: {
    button: "稍后提醒",
    tenMinutes: "10 分钟后",
    hour: "1 小时后",
    tomorrow: "明天 09:00",
    until: "已推迟到 {time}",
    done: "将在 {time} 再次提醒。",
  },
  delivery: {
    pending: "正在发送到 {channel}",
    retrying: "发送到 {channel} 已失败 {attempts, number} 次，将重试",
    sent: "已发送到 {channel}",
    failed: "未能发送到 {channel}",
  },
};
