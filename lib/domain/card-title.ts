import type { Words } from "@/lib/i18n/locales";
import type { Card } from "./wire/card";

export function cardTitle({ kind, status }: Pick<Card, "kind" | "status">): Words {
  switch (kind) {
    case "task":
      if (status === "failed") return { en: "🔔 Background task failed", zh: "🔔 后台任务失败" };
      if (status === "cancelled") return { en: "🔔 Background task cancelled", zh: "🔔 后台任务已取消" };
      return { en: "🔔 Background task completed", zh: "🔔 后台任务完成" };
    case "schedule":
      // On a lock screen the title may be all that is read, so a failure can't share a success's.
      if (status === "failed") return { en: "🔔 Scheduled task failed", zh: "🔔 定时任务通知：失败" };
      return { en: "🔔 Scheduled task", zh: "🔔 定时任务通知" };
    case "approval":
      return { en: "🔔 Approval needed", zh: "🔔 需要你的批准" };
    case "system":
      return { en: "🔔 Notice from Belfry", zh: "🔔 系统通知" };
  }
}
