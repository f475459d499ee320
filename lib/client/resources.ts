import { INBOX_ID } from "@/lib/domain/ids";
import type { Card } from "@/lib/domain/wire/card";
import type { Status } from "@/lib/domain/wire/overview";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Task } from "@/lib/domain/wire/task";
import type { Conversation } from "@/lib/domain/wire/thread";
import { withParams } from "./api";
import { type Live, type LiveList, useLive, useLiveList } from "./live";

/** The REST query parameters of a list. */
type Filter = Parameters<typeof withParams>[1];

/** Only then can a task have entered or left a list; its steps and tokens arrive with the event itself. */
export function taskMoved(task: Task, previous: Task | undefined): boolean {
  return task.status !== previous?.status || task.reason !== previous.reason;
}

export function useTasks(filter: Filter = {}): LiveList<Task> {
  return useLiveList(withParams("/tasks", filter), {
    task: (task, previous) =>
      (!filter.conversation_id || task.conversation_id === filter.conversation_id) && taskMoved(task, previous),
  });
}

export function useTask(id: string): Live<Task> {
  return useLive(`/tasks/${encodeURIComponent(id)}`, {
    task: (task, previous) => task.id === id && taskMoved(task, previous),
  });
}

export function useSchedules(filter: Filter = {}): LiveList<Schedule> {
  const list = useLiveList<Schedule>(withParams("/schedules", filter), { schedule: true });
  const belongs = ({ deleted, done }: Schedule): boolean =>
    deleted === (filter.state === "deleted") && done === (filter.state === "done");
  return { ...list, data: list.data?.filter(belongs) };
}

export function useCards(filter: Filter = {}): LiveList<Card> {
  return useLiveList(withParams("/notifications", filter), { card: true });
}

/** The Inbox comes first. Unless a search leaves it out, it is there however long it has been quiet. */
export function useConversations(filter: Filter = {}): LiveList<Conversation> {
  const inbox = useLive<Conversation>(`/conversations/${INBOX_ID}`).data;
  const list = useLiveList<Conversation>(withParams("/conversations", filter), {
    conversation: (next, previous) => next.active_at !== previous?.active_at || next.deleted,
  });
  const first = list.data?.find(({ id }) => id === INBOX_ID) ?? (filter.q ? undefined : inbox);
  const others = list.data?.filter(({ id, deleted }) => id !== INBOX_ID && !deleted);
  return { ...list, data: first && others ? [first, ...others] : others };
}

export function useStatus(): Live<Status> {
  return useLive("/status", { card: true, settings: true });
}
