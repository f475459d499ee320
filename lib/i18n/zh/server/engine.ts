import type { engine as en } from "@/lib/i18n/en/server/engine";
import type { Translation } from "@/lib/i18n/translation";

export const engine: Translation<typeof en> = {
  inboxIsBuiltIn: "收件箱是内置的，无法删除。",
  tooManySubagents: "本轮已启动 {started} 个子代理，达到上限。",
  noSuchSubagent: "没有 ID 为 {id} 的子代理。如需新建，请不要填写 task_id。",
  taskEnded: "该任务已经结束。",
  pausedAfterFailures: "连续失败 {failures} 次，已暂停。解决以下问题后请重新启用：{error}",
  timePassed: "它的时间已过，请先设置新的时间再启用。",
  oneShotMissed:
    "这一项没有运行。它的计划时间是 {due}（{tz}），当时没有工作进程在运行，而它被设为错过即跳过。内容：{message}",
  outage: {
    down: "服务商 {provider} 出现故障。任务和定时任务最多等待 {hours} 小时，恢复后会自动继续。{cause}",
    back: "服务商已恢复：{model} 在 {minutes, plural, other {# 分钟}}后重新响应。{waiting, plural, =0 {} other {等待中的 # 个任务现在继续。}}",
    waiting: "正在等待服务商 {provider} 恢复。{cause}",
    gaveUp: "等待 {hours} 小时后，服务商仍未恢复。{cause}",
    keptFailing: "服务商能响应其他请求，但这个请求直到下一个计划时间仍一直失败。",
  },
  clock: {
    setBack: "时钟曾经超前，现已调回。{count, plural, =0 {} other {# 个定时任务的下次运行时间已更正。}}",
    ranEarly: "{setBack}以下任务在此期间提前运行过，同一个计划时间不会再运行：{names}。",
    more: "另外 {count} 个",
  },
};
