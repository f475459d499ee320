import type { Card } from "@/lib/domain/wire/card";
import type { Firing } from "@/lib/domain/wire/schedule";
import { isLive, type Task } from "@/lib/domain/wire/task";
import type { Conversation, Message } from "@/lib/domain/wire/thread";
import type { Api } from "@/tests/support/api";
import { childNames, TICK } from "./jobs";
import { type Accepted, TICK_SECONDS } from "./owner";

/** All that the checks go by. It comes from the REST API and the workspace, as a user would get it. */
export interface Evidence {
  tasks: Task[];
  cards: Card[];
  conversations: Conversation[];
  /** By conversation, oldest first. */
  messages: Map<string, Message[]>;
  /** By ticker, oldest first. */
  ticks: Firing[][];
  effects: string[];
}

export async function gather(api: Api, jobs: Accepted[], tickers: string[], effects: string): Promise<Evidence> {
  const messages = new Map<string, Message[]>();
  for (const { id } of jobs.filter((job) => job.via === "chat")) {
    messages.set(id, (await api.all<Message>(`/conversations/${id}/messages`)).toReversed());
  }
  const firings = await Promise.all(tickers.map((id) => api.all<Firing>(`/schedules/${id}/firings`)));
  return {
    tasks: await api.all("/tasks"),
    cards: await api.all("/notifications"),
    conversations: await api.all("/conversations"),
    messages,
    ticks: firings.map((rows) => rows.toReversed()),
    effects: effects.split("\n").filter(Boolean),
  };
}

export function* judge(jobs: Accepted[], evidence: Evidence): Generator<string> {
  for (const job of jobs) yield* judgeJob(job, evidence);
  for (const task of evidence.tasks) yield* judgeTask(task, evidence);
  for (const chat of evidence.conversations) if (chat.busy) yield `unfinished: the turn of ${chat.title}`;
  for (const firings of evidence.ticks) yield* judgeTicks(firings, evidence);
  const seen = new Set<string>();
  for (const line of evidence.effects) {
    if (seen.has(line)) yield `effect twice: ${line}`;
    seen.add(line);
  }
}

function* judgeJob(job: Accepted, evidence: Evidence): Generator<string> {
  const children = childNames(job);
  for (const name of job.via === "chat" ? children : [job.name, ...children]) {
    const tasks = evidence.tasks.filter((task) => task.task_description === name);
    if (tasks.length !== 1) yield `${tasks.length === 0 ? "lost" : "done twice"}: ${name} has ${tasks.length} tasks`;
    const expected = { refused: ["failed provider"], cancelled: ["cancelled", "completed"] }[job.does as string];
    for (const { status, reason } of tasks.filter((task) => !isLive(task.status))) {
      const outcome = [status, reason].filter(Boolean).join(" ");
      if (!(expected ?? ["completed"]).includes(outcome)) yield `wrong outcome: ${name} is ${outcome}`;
    }
  }

  const messages = evidence.messages.get(job.id) ?? [];
  const asked = messages.filter((message) => message.role === "user").length;
  const answers = messages.filter((message) => message.role === "assistant" && message.text).map(({ text }) => text);
  // A background task's card may come in time for the turn that started it, or wake another.
  const mostAnswers = job.does === "background" ? 2 : 1;
  if (job.via === "chat" && (asked !== 1 || answers.length < 1 || answers.length > mostAnswers)) {
    yield `wrong chat: ${job.name} holds ${asked} messages and ${answers.length} answers`;
  }

  const task = evidence.tasks.find(({ task_description: name, status }) => name === job.name && status === "completed");
  const lines = (answers.at(-1) ?? task?.result)?.split("\n");
  if (!lines || job.via === "reminder") return;
  const heard = lines.filter((line) => line.endsWith(" done")).join();
  if (heard !== [job.name, ...children].map((name) => `${name} done`).join())
    yield `wrong result: ${job.name}: ${heard}`;
  for (const line of lines) {
    if (line.startsWith("[") && !evidence.effects.includes(line)) yield `effect lost: ${line} was reported as done`;
  }
}

function* judgeTask(task: Task, { cards }: Evidence): Generator<string> {
  const name = `${task.task_description} (${task.id})`;
  if (isLive(task.status)) return yield `unfinished: ${name} is ${task.status} (${task.reason})`;
  const own = cards.filter((card) => card.task_id === task.id && card.kind !== "approval");
  const due = task.background && task.status !== "cancelled" ? 1 : 0;
  if (own.length !== due) yield `wrong cards: ${name} is ${task.status} and has ${own.length}`;
  for (const card of own) {
    const said = task.status === "completed" ? card.body === task.result : card.body.includes(task.error ?? "");
    if (!said || card.conversation_id !== task.conversation_id) yield `wrong cards: ${name} has another's card`;
  }
}

/** Each due time of an interval schedule is in exactly one row of its history, and each that ran has its task. */
function* judgeTicks(firings: Firing[], { tasks }: Evidence): Generator<string> {
  if (firings.length === 0) yield `lost: a ${TICK} schedule never fired`;
  let due = Date.parse(firings[0]?.scheduled_for ?? "");
  for (const { scheduled_for: from, count, outcome, task_id: taskId } of firings) {
    if (Date.parse(from) !== due) yield `wrong history: ${from} follows where ${new Date(due).toISOString()} was due`;
    due = Date.parse(from) + count * TICK_SECONDS * 1000;
    const status = tasks.find((task) => task.id === taskId)?.status;
    if (outcome === "ran" && status !== "completed") yield `lost: the ${TICK} of ${from} is ${status}`;
  }
}
