import type { health as en } from "@/lib/i18n/en/server/health";
import type { Translation } from "@/lib/i18n/translation";

export const health: Translation<typeof en> = {
  cause: {
    database: "数据库没有响应。",
    no_worker: "没有存活的工作进程。",
    disk_full: "磁盘已满。",
    schedules_stalled: "有定时任务到期已超过 {seconds} 秒，但没有工作进程触发它。",
    runs_stalled: "有工作到期已超过 {seconds} 秒，虽有空位，却没有工作进程开始执行。",
  },
  diskLow:
    "{host} 上的 `{folder}` 只剩 {mb} MB 磁盘空间。磁盘写满后 Belfry 将无法工作。请释放一些空间，或在[设置](/settings#history)中缩短历史保留时间。",
};
