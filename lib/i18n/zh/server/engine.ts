import type { engine as en } from "@/lib/i18n/en/server/engine";
import type { Translation } from "@/lib/i18n/translation";

export const engine: Translation<typeof en> = {
  inboxIsBuiltIn: "收件箱是内置的，无法删除。",
  tooManySubagents: "本轮已启动 {started} 个子代理，达到上限。",
  noSuchSubagent: "没有 ID 为 {id} 的子代理。如需新建，请不要填写 task_id。",
  taskEnded: "该任务已经结束。",
  pausedAfterFailures: "连续失败 {failures} 次，已暂停。解决以下问题后请重新启用：{error}",
  timePassed: "它的时间已过，请先设置新的时间再启用。",
};
