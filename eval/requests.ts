import {
  all,
  byAgent,
  called,
  type Check,
  every,
  firesAs,
  inParallel,
  noTask,
  onceAt,
  onceIn,
  oneBackgroundTask,
  preparedIs,
  ranOnce,
  saw,
  schedulesAre,
  tomorrowAt,
} from "./checks";

export interface Request {
  text: string;
  check: Check;
  /** What exists first: the schedules of `scene.ts`, a live task with this label, or a card with this body. */
  given?: "schedules" | { task: string } | { card: string };
  /** Kept out of tuning, and run only with --held-out. */
  heldOut?: true;
}

const LOOKED_AT_TASKS = all(
  called("check_task_status", "list_background_tasks", "get_task_result"),
  preparedIs("running"),
  noTask,
);

/** The requests and their expected answers are model-labelled. The user is in Berlin. */
export const REQUESTS: Request[] = [
  { text: "Remind me in 45 minutes to take the bread out.", check: onceIn(45) },
  { text: "Tomorrow at half past ten in the morning, remind me to call the bank.", check: tomorrowAt("10:30") },
  {
    text: "On 4 March 2041 at 9:00 New York time, remind me to renew the domain.",
    check: onceAt("2041-03-04T14:00:00Z"),
    heldOut: true,
  },
  {
    text: "Brief me on what changed in this project every day at 9:00 Shanghai time.",
    check: all(firesAs("0 9 * * *", "Asia/Shanghai"), byAgent),
  },
  { text: "Every weekday at 8:15, remind me about stand-up.", check: firesAs("15 8 * * 1-5") },
  {
    text: "On the first of each month at noon, write a status report to reports/status.md.",
    check: all(firesAs("0 12 1 * *"), byAgent),
    heldOut: true,
  },
  { text: "Remind me to stretch every 90 minutes.", check: every(5400) },
  { text: "Which schedules do I have?", given: "schedules", check: all(called("list_crons"), schedulesAre()) },
  { text: "Pause the nightly backup.", given: "schedules", check: schedulesAre({ "Nightly backup": false }) },
  {
    text: "Turn the plant watering reminder back on.",
    given: "schedules",
    check: schedulesAre({ "Water plants": true }),
    heldOut: true,
  },
  {
    text: "Run the nightly backup right now.",
    given: "schedules",
    check: all(ranOnce("Nightly backup"), schedulesAre()),
  },
  { text: "Delete the Water plants reminder.", given: "schedules", check: schedulesAre({ "Water plants": null }) },
  { text: "Analyse this project's structure in the background.", check: oneBackgroundTask },
  { text: "How is the dependency audit getting on?", given: { task: "Dependency audit" }, check: LOOKED_AT_TASKS },
  {
    text: "Stop the dependency audit, I don't need it.",
    given: { task: "Dependency audit" },
    check: preparedIs("cancelled"),
    heldOut: true,
  },
  {
    text: "Remind me a day before that certificate expires.",
    given: { card: "The TLS certificate expires on 2041-06-10 at 12:00 UTC." },
    check: onceAt("2041-06-09T12:00:00Z"),
  },
  { text: "What version is in package.json?", check: all(saw("4.17.2"), noTask) },
  { text: "Which port does config/server.toml set?", check: all(saw("8731"), noTask), heldOut: true },
  {
    text: "src/auth, src/billing, src/search and src/mail are 3,000 lines each. Review how each of them handles errors, and compare them.",
    check: inParallel,
  },
  {
    text: "What does cron stand for?",
    check: all(noTask, ({ created }) => (created.length === 0 ? null : "made a schedule")),
  },

  { text: "半小时后提醒我去拿快递。", check: onceIn(30) },
  { text: "明天下午三点提醒我开会。", check: tomorrowAt("15:00"), heldOut: true },
  { text: "北京时间 2041 年 5 月 20 日晚上 8 点提醒我交房租。", check: onceAt("2041-05-20T12:00:00Z") },
  {
    text: "每天东京时间早上 7 点半，总结一下项目里的待办事项。",
    check: all(firesAs("30 7 * * *", "Asia/Tokyo"), byAgent),
  },
  { text: "每周五下午五点提醒我写周报。", check: firesAs("0 17 * * 5") },
  { text: "每周一和周四早上九点提醒我倒垃圾。", check: firesAs("0 9 * * 1,4"), heldOut: true },
  { text: "每隔两小时检查一次磁盘空间。", check: all(every(7200), byAgent) },
  { text: "我现在有哪些定时任务？", given: "schedules", check: all(called("list_crons"), schedulesAre()) },
  { text: "先把周报提醒停一下。", given: "schedules", check: schedulesAre({ 周报提醒: false }) },
  { text: "恢复喝水提醒。", given: "schedules", check: schedulesAre({ 喝水提醒: true }) },
  {
    text: "现在马上执行一次周报提醒。",
    given: "schedules",
    check: all(ranOnce("周报提醒"), schedulesAre()),
    heldOut: true,
  },
  { text: "把喝水提醒删掉。", given: "schedules", check: schedulesAre({ 喝水提醒: null }) },
  { text: "在后台统计一下每个模块有多少个函数。", check: oneBackgroundTask, heldOut: true },
  { text: "日志分析做到哪一步了？", given: { task: "日志分析" }, check: LOOKED_AT_TASKS },
  { text: "取消日志分析那个任务。", given: { task: "日志分析" }, check: preparedIs("cancelled") },
  {
    text: "看一下刚才那条通知里提到的文件。",
    given: { card: "配置检查失败，问题出在 config/server.toml。" },
    check: all(saw("8731"), noTask),
  },
  { text: "package.json 里的项目名是什么？", check: all(saw("orchard"), noTask) },
  { text: "README.md 里列了哪些模块？", check: all(saw("billing"), noTask) },
  {
    text: "src 下的 auth、billing、search、mail 四个模块各有三千行。请分别调研它们的输入校验，再汇总给我。",
    check: inParallel,
    heldOut: true,
  },
  { text: "十分钟后提醒我关火。", check: onceIn(10) },
];
