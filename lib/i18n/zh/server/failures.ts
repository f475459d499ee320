import type { failures as en } from "@/lib/i18n/en/server/failures";
import type { Translation } from "@/lib/i18n/translation";

export const failures: Translation<typeof en> = {
  stepLimit: "已达到 {steps} 次模型调用的上限。可以从当前进度继续。",
  timeout: "已达到 {seconds, number, integer} 秒的时间上限。可以继续运行，或在设置中提高上限。",
  budget:
    "已达到 {budget, number, integer} token 的预算：已用 {spent, number, integer}，下一次调用约需 {needed, number, integer}。",
  dailyCap: "已达到今日 {cap} 的上限。需要模型的定时任务将在明天或提高上限后恢复；提醒和对话不受影响。",
  nearCap:
    "今日 {cap} 的上限已用 {used, number, percent}，余量不够下一次调用。被暂缓的定时任务将在明天或提高上限后恢复；提醒和对话不受影响。",
  tokens: "{tokens, number, integer} token",
  tooLargeForCap:
    "今日 {cap} 的上限已用 {used, number, percent}，余量不够本次运行的下一次调用。较小的任务不受影响。请在设置中提高上限，或等到明天。",
  noPrice: "{model} 的价格未知，每日费用上限无法统计它。在设置中添加价格之前，它不会执行后台任务。",
  turnLimit: "本轮对话已达到 {limit, number, integer} token 的上限。可以继续，或在设置中提高上限。",
  tooLargeForTurn: "此对话过长，超出了每轮 {limit, number, integer} token 的上限。请在设置中提高上限，或开始新对话。",
  cutBy: "回复被截断。{limit}",
  endless: "回复达到单次 {limit, number, integer} token 的上限而被截断。继续运行可获得其余内容。",
  cutByProvider: "回复达到模型的输出上限而被截断。继续运行可获得其余内容。",
  refused: "回复被服务商的内容过滤拦截。请改写请求或换用其他模型。",
  loop: "它反复进行相同的调用并得到相同的结果，已停止。可以补充提示后继续。",
  emptyReply: "模型多次返回空回复。请重试或换用其他模型。",
  modelNotConnected: "模型 {model} 缺少密钥或地址，请在设置中补充。",
  noModel: "尚未连接模型。请在设置中连接，或设置 BELFRY_MODEL。提醒无需模型，例如：/remind 10分钟后 伸展一下。",
  unknownType: "子代理类型 {name} 已不存在或其文件有误。可在设置中查看所有类型及问题。",
  threw: "已尝试多次，但都没能完成一步。{problem}详情请查看 worker 日志。",
  crashed: "执行它的 worker 连续 {times} 次在完成一步之前崩溃。原因请查看 worker 日志。",
};
