import type { Locale } from "@/lib/i18n/locales";
import { DEMO_TEXTS } from "./demo-texts";
import { type Answer, call, FAULTS, rateLimit, type Reply, type SeenRequest, together } from "./scripted-model";

/** A model that acts out believable work by keyword, for developing the interface and taking screenshots. */

type Say = (en: string, zh: string) => string;
type Scene = (say: Say, locale: Locale, request: SeenRequest) => Reply[];

const BACKGROUND = /background|后台/i;
const DAILY = /every (week)?day|daily|每天/i;

const survey = (say: Say): Answer =>
  call("start_background_task", {
    task_description: say("Analyse this project's structure and name its risks.", "分析这个项目的结构，并指出风险。"),
    label: say("Project structure", "项目结构分析"),
  });

const briefing = (say: Say): Answer =>
  call("create_cron", {
    name: say("Morning briefing", "每日简报"),
    message: say("Brief me on what changed in the project since yesterday.", "汇总项目自昨天以来的变化，写一份简报。"),
    cron_expr: "0 9 * * *",
    tz: "Asia/Shanghai",
  });

function checklist(say: Say, done: number): Answer {
  const items = [say("Find the modules", "列出模块"), say("Look for open work", "查找待办"), say("Sum up", "总结")];
  const status = (at: number): string => (at < done ? "completed" : at === done ? "in_progress" : "pending");
  return call("todowrite", { todos: items.map((content, at) => ({ content, status: status(at) })) });
}

/** The first scene whose patterns all match the last user text plays. */
const SCENES: [RegExp[], Scene][] = [
  [[/\bfail\b|失败/i], () => [FAULTS.badKey]],
  [
    [/rate limit|限流/i],
    (say, _, { attempt }) => [attempt < 3 ? rateLimit(12) : say("Through at last.", "终于成功了。")],
  ],
  [
    [BACKGROUND, DAILY],
    (say) => [
      together(survey(say), briefing(say)),
      say(
        "Both are set. The analysis is running now, and your briefing comes **every day at 09:00**, Shanghai time. You can close this tab: the results will be here.",
        "都安排好了。分析正在后台进行，简报会在上海时间**每天 09:00** 送达。你可以关闭页面，结果会留在这里。",
      ),
    ],
  ],
  [
    [BACKGROUND, /slow|慢/i],
    (say) => [
      call("start_background_task", { task_description: say("Audit it all, slowly.", "慢慢审查全部内容。") }),
      say("Started. It will take a minute or so.", "已开始，大约需要一分钟。"),
    ],
  ],
  [[BACKGROUND], (say) => [survey(say), say("Started. I'll report when it's done.", "已在后台开始，完成后告诉你。")]],
  [[DAILY], (say) => [briefing(say), say("Scheduled for 09:00, Shanghai time.", "已安排在上海时间 09:00。")]],
  [
    [/remind|提醒/i],
    (say) => [
      call("create_cron", {
        name: say("Stretch", "活动一下"),
        message: say("Time to stand up and stretch.", "该起来活动一下了。"),
        at: new Date(Date.now() + 20_000).toISOString(),
        action: "remind",
      }),
      say("I'll remind you in 20 seconds.", "20 秒后提醒你。"),
    ],
  ],
  [
    [/parallel|subagent|并行|子代理/i],
    (say, locale) => [
      together(
        ...["api", "billing", "jobs"].map((module) =>
          call("task", {
            subagent_type: "explore",
            description: say(`Survey ${module}`, `调研 ${module}`),
            prompt: say(`Analyse src/${module}. Change nothing.`, `分析 src/${module}，不要修改文件。`),
          }),
        ),
      ),
      DEMO_TEXTS.survey[locale],
    ],
  ],
  [
    [/slow|慢/i],
    (say, locale) => [
      ...Array.from({ length: 8 }, (_, at) => ({
        ...call("grep", { pattern: `TODO|part ${at + 1}` }),
        text: say(`Going through part ${at + 1} of 8, a line at a time.`, `正在逐行检查第 ${at + 1} 部分，共 8 部分。`),
        paceMs: 800,
      })),
      DEMO_TEXTS.survey[locale],
    ],
  ],
  [
    [/todo|plan|计划|待办/i],
    (say, locale) => [
      checklist(say, 0),
      together(call("glob", { pattern: "**/*" }), checklist(say, 1)),
      together(call("grep", { pattern: "TODO" }), checklist(say, 2)),
      checklist(say, 3),
      DEMO_TEXTS.survey[locale],
    ],
  ],
  [
    [/approv|unsandbox|审批/i],
    (say) => [
      call("bash", { command: "uname -sr", unsandboxed: true }),
      say("That command needed your say, and I have gone by it.", "这条命令需要你的批准，我已按你的决定处理。"),
    ],
  ],
  [[/bash|shell|命令/i], (say) => [call("bash", { command: "ls -la" }), say("That's the folder.", "目录内容如上。")]],
  [
    [/write|report|报告/i],
    (say, locale) => [
      call("write", { filePath: "reports/weekly.md", content: DEMO_TEXTS.briefing[locale] }),
      call("read", { filePath: "reports/weekly.md" }),
      say("The report is in `reports/weekly.md`.", "报告已写入 `reports/weekly.md`。"),
    ],
  ],
  [[/missing|不存在/i], (say) => [call("read", { filePath: "nowhere.md" }), say("No such file.", "没有这个文件。")]],
  [[/quiet|安静/i], (say) => [call("stay_quiet", { why: say("Nothing has changed.", "没有变化。") }), "OK"]],
  [[/brief|简报/i], (_, locale) => [call("grep", { pattern: "TODO" }), DEMO_TEXTS.briefing[locale]]],
  [
    [/analy[sz]e|read|grep|分析|读取/i],
    (say, locale) => [
      { ...call("glob", { pattern: "**/*" }), text: say("I'll start with the layout.", "先看看目录结构。") },
      together(call("read", { filePath: "README.md" }), call("grep", { pattern: "TODO" })),
      DEMO_TEXTS.survey[locale],
    ],
  ],
  [[/code|markdown|代码/i], (_, locale) => [{ reasoning: DEMO_TEXTS.thinking[locale], text: DEMO_TEXTS.code[locale] }]],
];

export function demoScript(request: SeenRequest): Reply {
  // Notices may come in the same message, ahead of what the user said.
  const said = request.lastUser.split("</notice>").at(-1) ?? "";
  const locale = /\p{Script=Han}/u.test(said || request.lastUser) ? "zh" : "en";
  const say: Say = (en, zh) => (locale === "zh" ? zh : en);
  const scene = SCENES.find(([patterns]) => patterns.every((pattern) => pattern.test(said)))?.[1];
  const replies =
    said.trim() === ""
      ? [
          say(
            "The result is in, above. Shall I go deeper on any of it?",
            "结果已经在上面了。需要我深入看看某一部分吗？",
          ),
        ]
      : (scene?.(say, locale, request) ?? []);
  const reply = replies[request.turnStep - 1] ?? DEMO_TEXTS.hello[locale];
  if (typeof reply !== "string" && "status" in reply) return reply;

  const answer = typeof reply === "string" ? { text: reply } : reply;
  const input = Math.round(request.bytes / 4);
  const usage = { input, output: Math.round(JSON.stringify(answer).length / 4), cached: Math.round(input * 0.6) };
  const offered = (answer.calls ?? []).every(({ tool }) => request.tools.includes(tool));
  return { paceMs: 25, usage, ...(offered ? answer : { text: DEMO_TEXTS.briefing[locale] }) };
}
