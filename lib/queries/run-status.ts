import type { TaskStatus } from "@/lib/domain/wire/task";

/** A run that waits holds no slot, but to a user it is still running. */
export function shownStatus(status: string): TaskStatus {
  return status === "waiting" ? "running" : (status as TaskStatus);
}
