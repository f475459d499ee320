import type { Words } from "@/lib/i18n/locales";
import type { FailReason } from "./wire/task";

export interface Failure {
  status: "failed";
  reason: FailReason;
  words: Words;
  /** What there is of a result. Without it, a task keeps the last thing that it said. */
  result?: string;
  /** Set when a daily cap stopped the run. */
  capKey?: string;
}

export type Outcome =
  { status: "completed"; result: string; quiet?: string } | { status: "cancelled"; result?: string } | Failure;

function failure(reason: FailReason, en: string, zh: string): Failure {
  return { status: "failed", reason, words: { en, zh } };
}

function figure(value: number): string {
  return Math.round(value).toLocaleString("en-US");
}

/** Every way in which a run fails, with what the user can do about it. */
export const failures = {
  stepLimit: (steps: number): Failure =>
    failure(
      "step_limit",
      `Stopped at its limit of ${steps} model calls. It can be continued from where it got to.`,
      `已达到 ${steps} 次模型调用的上限。可以从当前进度继续。`,
    ),
  timeout: (seconds: number): Failure =>
    failure(
      "timeout",
      `Stopped at its time limit of ${figure(seconds)} s. Continue it, or raise the limit in Settings.`,
      `已达到 ${figure(seconds)} 秒的时间上限。可以继续运行，或在设置中提高上限。`,
    ),
  budget: (budget: number, spent: number, needed: number): Failure =>
    failure(
      "budget",
      `Stopped at its budget of ${figure(budget)} tokens: ${figure(spent)} are spent, and the next call needs about ${figure(needed)}.`,
      `已达到 ${figure(budget)} token 的预算：已用 ${figure(spent)}，下一次调用约需 ${figure(needed)}。`,
    ),
  dailyCap: (cap: { tokens: number } | { usd: number }): Failure => {
    const [en, zh] =
      "usd" in cap ? [`$${cap.usd}`, `$${cap.usd}`] : [`${figure(cap.tokens)} tokens`, `${figure(cap.tokens)} token`];
    return failure(
      "budget",
      `Today's cap of ${en} is reached. Schedules that need a model resume tomorrow, or when you raise the cap in Settings. Reminders and chat go on.`,
      `已达到今日 ${zh} 的上限。需要模型的定时任务将在明天或提高上限后恢复；提醒和对话不受影响。`,
    );
  },
  cutByBudget: (): Failure =>
    failure("budget", "The reply was cut short where the budget ran out.", "预算已用完，回复被截断。"),
  cutByProvider: (): Failure =>
    failure(
      "provider",
      "The reply was cut short at the model's output limit. Continue it to get the rest.",
      "回复达到模型的输出上限而被截断。继续运行可获得其余内容。",
    ),
  refused: (): Failure =>
    failure(
      "provider",
      "The provider's filter stopped the reply. Reword the request, or use another model.",
      "回复被服务商的内容过滤拦截。请改写请求或换用其他模型。",
    ),
  provider: (words: Words): Failure => failure("provider", words.en, words.zh),
  loop: (): Failure =>
    failure(
      "loop",
      "Stopped because it kept making the same calls and getting the same answers. Follow up with a hint to continue.",
      "它反复进行相同的调用并得到相同的结果，已停止。可以补充提示后继续。",
    ),
  emptyReply: (): Failure =>
    failure(
      "empty_reply",
      "The model kept replying with nothing. Try again, or use another model.",
      "模型多次返回空回复。请重试或换用其他模型。",
    ),
  noModel: (wanted: string | null): Failure =>
    wanted
      ? failure(
          "no_model",
          `The model ${wanted} has no key or address. Add it in Settings.`,
          `模型 ${wanted} 缺少密钥或地址，请在设置中补充。`,
        )
      : failure(
          "no_model",
          "No model is connected. Connect one in Settings, or set BELFRY_MODEL. Reminders work without one: try /remind in 10 minutes stretch.",
          "尚未连接模型。请在设置中连接，或设置 BELFRY_MODEL。提醒无需模型，例如：/remind 10分钟后 伸展一下。",
        ),
  unknownType: (name: string): Failure =>
    failure(
      "unknown_type",
      `The subagent type ${name} is gone, or its file is broken. Settings lists the types and their problems.`,
      `子代理类型 ${name} 已不存在或其文件有误。可在设置中查看所有类型及问题。`,
    ),
  crashed: (times: number): Failure =>
    failure(
      "crashed",
      `Its worker went down ${times} times in a row without finishing a step. The worker's log may say why.`,
      `执行它的 worker 连续 ${times} 次在完成一步之前崩溃。原因请查看 worker 日志。`,
    ),
};
