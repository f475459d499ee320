import type { cards as en } from "@/lib/i18n/en/server/cards";
import type { Translation } from "@/lib/i18n/translation";

export const cards: Translation<typeof en> = {
  inbox: "收件箱",
  title: {
    taskCompleted: "🔔 后台任务完成",
    taskWarning: "🔔 后台任务完成，但有警告",
    scheduleWarning: "🔔 定时任务通知：有警告",
    taskFailed: "🔔 后台任务失败",
    taskCancelled: "🔔 后台任务已取消",
    schedule: "🔔 定时任务通知",
    scheduleFailed: "🔔 定时任务通知：失败",
    approval: "🔔 需要你的批准",
    question: "🔔 任务有问题要问你",
    system: "🔔 系统通知",
  },
};
