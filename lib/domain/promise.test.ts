import { expect, test } from "vitest";
import { isEmptyPromise, promiseIn } from "./promise";

const lines = (text: string) => text.trim().split("\n");

const PROMISES = lines(`
Sure, I'll remind you at 5pm.
Got it! I’ll remind you to call Mum tomorrow. Anything else?
I've set a reminder for 9:00 tomorrow.
**Reminder set** for 3pm: stretch.
Done — your reminder has been created.
I have scheduled a daily summary for 8am.
OK, I will check the site every hour and tell you about changes.
Every Monday I'll send you a report.
I've started a background task to index the repo.
I'm working on it in the background and will report when it's finished.
I'll keep an eye on the build.
You'll get a notification at noon.
No problem, I'll ping you in 20 minutes.
I'll let you know when the download finishes.
Your daily reminder is all set.
Scheduled for Friday at 10:00.
I'll remind you at 6, let me know if you want another time.
I'll remind you at 9 if you haven't done it by then.
好的，我会在明天早上8点提醒你。
已为你设置提醒：下午3点开会。
提醒已设置，10分钟后叫你。
没问题，每天晚上9点提醒你吃药。
定时任务创建成功。
我已经在后台启动了这个任务。
我会每小时检查一次网站。
完成后告诉你。
你将在下午5点收到提醒。
好的，我会盯着这个页面。
已帮您安排好每周一的定时任务，还需要别的吗？
好的，明天9点提醒你，你可以随时取消。`);

const OTHERS = lines(`
Would you like me to remind you at 5pm?
I can set a reminder if you like.
If you give me a time, I'll remind you then.
Tell me when, and I'll remind you.
What time should I remind you?
I couldn't set the reminder: the time is in the past.
I haven't set a reminder yet.
Nothing was set.
A cron job runs every day at the time that you give it.
To get a reminder, type \`/remind in 10 minutes stretch\`.
You have two schedules: a daily brief and a weekly report.
Your brief ran at 9:00 and found nothing.
Let me remind you that Paris is in France.
In French, "I'll remind you tomorrow" is « Je te le rappellerai demain ».
I'll explain how timers work.
The meeting is scheduled for Monday, according to the file.
Node runs the callback in the background.
I've read the file, and it has 12 lines.
The task finished: 3 files changed.
I'll keep it short: yes.
需要我明天提醒你吗？
如果你告诉我时间，我会提醒你。
我可以帮你设置提醒。
我还没有设置提醒。
提醒你一下，这个文件很大。
你有两个定时任务：日报和周报。
cron 表达式由五个字段组成。
无法创建定时任务：时间已过。
“我明天提醒你”是一个陈述句。
任务已完成，共修改了 3 个文件。`);

test("promises of later work are found, in English and Chinese", () => {
  expect(PROMISES.filter((reply) => promiseIn(reply) === null)).toEqual([]);
});

test("questions, offers, refusals and explanations are not promises", () => {
  expect(OTHERS.filter((reply) => promiseIn(reply) !== null)).toEqual([]);
});

test.each([
  ["Thanks!", "You're welcome. I'll remind you at 9.", true, false],
  ["When is my reminder?", "I'll remind you at 9.", true, false],
  ["我的提醒是几点？", "我会在9点提醒你。", true, false],
  ["", "The first is done. I'll let you know when the other ends.", true, false],
  ["Write a line for my bot", "I'll remind you at nine.", false, false],
  ["Also remind me at 5 to leave", "I'll remind you at 5.", true, true],
  ["再提醒我5点下班", "好的，我会在5点提醒你。", true, true],
  ["Yes please", "I've set a reminder for 5.", true, true],
  ["Did you set it?", "Yes, I've set a reminder for 5.", false, true],
  ["Dentist at 5", "I'll remind you at 5.", false, true],
])("to %j, %j with standing work %s is an empty promise: %s", (asked, reply, hasStandingWork, empty) => {
  expect(isEmptyPromise({ asked, reply, hasStandingWork })).toBe(empty);
});
