/** A `task` was started by the user or the chat's agent, a `firing` by a schedule, and a `subagent` by any task. */
export type Role = "chat" | "task" | "firing" | "subagent";

interface Links {
  conversationId: string | null;
  parentId: string | null;
  scheduleId: string | null;
}

export function roleOf(thread: Links): Role {
  if (thread.conversationId === null) return "chat";
  if (thread.parentId !== null) return "subagent";
  return thread.scheduleId === null ? "task" : "firing";
}
