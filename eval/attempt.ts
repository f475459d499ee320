import { setTimeout as sleep } from "node:timers/promises";
import { newId } from "@/lib/domain/ids";
import type { Schedule } from "@/lib/domain/wire/schedule";
import { isLive, type Task } from "@/lib/domain/wire/task";
import type { Call, Timeline } from "@/lib/domain/wire/thread";
import type { Api } from "@/tests/support/api";
import { query } from "@/tests/support/cluster";
import type { Instance } from "@/tests/support/instance";
import type { Evidence } from "./checks";
import type { Request } from "./requests";
import { SCHEDULES, ZONE } from "./scene";

const TURN_LIMIT_MS = 600_000;
/** Enough to look something up, mend a mistake and act. A model that needs more is going round in circles. */
const ROUNDS = 3;

/** Agent tasks are queued but never start: only the chat is judged, and they would cost money or a local model's cache. */
export async function holdTasks({ databaseUrl }: Instance): Promise<void> {
  await query(
    databaseUrl,
    `CREATE FUNCTION postpone() RETURNS trigger LANGUAGE plpgsql
      AS $$ BEGIN NEW."dueAt" := NEW."dueAt" + interval '1 day'; RETURN NEW; END $$;
    CREATE TRIGGER postpone BEFORE INSERT ON "Run" FOR EACH ROW WHEN (NEW."lane" = 'back') EXECUTE FUNCTION postpone()`,
  );
}

/** Written as rows, so that it has progress to report. */
async function addWaitingTask({ databaseUrl }: Instance, conversationId: string, label: string): Promise<string> {
  const id = newId();
  await query(
    databaseUrl,
    `WITH task AS (
      INSERT INTO "Thread" ("id", "kind", "title", "prompt", "tz", "depth", "runId", "conversationId", "rootId", "origin")
      VALUES ($1, 'task', $2, $2, 'UTC', 1, $1, $3, $1, 'user')
    ) INSERT INTO "Run" ("id", "threadId", "budgetRunId", "lane", "status", "steps") VALUES ($1, $1, $1, 'back', 'waiting', 3)`,
    [id, label, conversationId],
  );
  return id;
}

/** Returns the id of the task that it made, if any. */
async function prepare(instance: Instance, conversation_id: string, given: Request["given"]): Promise<string | null> {
  const { api } = instance;
  if (given === "schedules")
    for (const schedule of SCHEDULES) await api.post("/schedules", { ...schedule, conversation_id });
  if (typeof given !== "object") return null;
  if ("task" in given) return addWaitingTask(instance, conversation_id, given.task);
  const { id } = await api.post<Task>("/tasks", { task_description: given.card, action: "remind", conversation_id });
  while (isLive((await api.get<Task>(`/tasks/${id}`)).status)) await sleep(100);
  return id;
}

/** The turn is judged once it ends, waits for subagents or a person, or has had its rounds of calls. */
async function settledTimeline(api: Api, id: string, deadline: number): Promise<Timeline> {
  for (;;) {
    const timeline = await api.get<Timeline>(`/conversations/${id}/timeline?limit=500`);
    const { busy, reason } = timeline.conversation;
    const answered = timeline.entries.filter(
      (entry) => entry.type === "assistant" && entry.calls.every((call) => call.output !== null),
    );
    if (!busy || reason === "subagents" || reason === "approval") return timeline;
    if (answered.length >= ROUNDS || Date.now() > deadline) return timeline;
    await sleep(250);
  }
}

export interface Attempt {
  /** Null when it passed. */
  fault: string | null;
  calls: Call[];
  /** Only to explain a failure. */
  reply: string;
}

/** Makes one request in a new conversation, judges it, and clears away what it made. */
export async function attempt(instance: Instance, request: Request): Promise<Attempt> {
  const { api } = instance;
  const { id } = await api.post<{ id: string }>("/conversations", { tz: ZONE });
  const preparedId = await prepare(instance, id, request.given);
  const before = new Set((await api.all<Schedule>("/schedules")).map((schedule) => schedule.id));

  const sentAt = Date.now();
  await api.post(`/conversations/${id}/messages`, { text: request.text });
  const { entries } = await settledTimeline(api, id, sentAt + TURN_LIMIT_MS);
  const schedules = await api.all<Schedule>("/schedules");
  const tasks = await api.all<Task>(`/tasks?conversation_id=${id}`);
  const evidence: Evidence = {
    sentAt,
    endedAt: Date.now(),
    steps: entries.flatMap((entry) => (entry.type === "assistant" ? [entry.calls] : [])),
    schedules,
    created: schedules.filter((schedule) => !before.has(schedule.id)),
    prepared: tasks.find((task) => task.id === preparedId) ?? null,
    started: tasks.filter((task) => task.id !== preparedId),
  };
  const ended = entries.find((entry) => entry.type === "ended");
  const fault = ended ? `the turn failed: ${ended.text}` : request.check(evidence);

  await api.delete(`/conversations/${id}`);
  for (const schedule of await api.all<Schedule>("/schedules")) await api.delete(`/schedules/${schedule.id}`);
  const reply = entries.findLast((entry) => entry.type === "assistant")?.text ?? "";
  return { fault, calls: evidence.steps.flat(), reply };
}
