import type { imports as en } from "@/lib/i18n/en/server/imports";
import type { Translation } from "@/lib/i18n/translation";

export const imports: Translation<typeof en> = {
  unexpectedCharacter: "文件不是有效的 JSON：第 {line} 行第 {column} 列出现了意外的 {found}。未导入任何内容。",
  endsTooSoon: "文件不是有效的 JSON：第 {line} 行第 {column} 列内容提前结束。未导入任何内容。",
  crontab:
    "这个文件是 crontab，Belfry 不支持导入。可导入的是 FinchBot、nanobot、OpenClaw 的 jobs.json，以及 Belfry 自己导出的文件。请为每一行新建定时任务，并把五个时间字段用作 cron 表达式。",
  empty: "文件是空的。",
  noList:
    '文件中没有 "jobs" 或 "schedules" 列表。Belfry 可读取 FinchBot、nanobot、OpenClaw 的 jobs.json，以及自己导出的文件。',
  tooLarge: "一次最多导入 {jobs} 个定时任务、{chars} 个字符。请拆分文件。",
  notObject: "它不是 JSON 对象。",
  onePage: "这个文件只是列表的其中一页。请导出其余任务并再次导入。",
  builtIn: "这是原工具的内置任务。",
  triggerScript: "它只在触发脚本满足条件时运行。请改用带监视的定时任务重建。",
  notPrompt: "它的内容（{kind}）不是普通提示词。要运行命令或脚本，请用监视命令重建，或让智能体来运行。",
  noRule: "它的时间规则 {shown} 中没有 cron 表达式、间隔或具体时间。",
  noMessage: "它没有消息内容。",
  notText: "文件不是 UTF-8 文本。请另存为 UTF-8 编码后重试。",
};
