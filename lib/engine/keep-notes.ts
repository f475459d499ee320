import type { Tx } from "@/lib/db/client";
import type { Todo } from "@/lib/domain/transcript";

/** The thread must be locked. */
export async function keepTodos(tx: Tx, threadId: string, todos: Todo[]): Promise<void> {
  await tx.thread.updateMany({ where: { id: threadId }, data: { todos: JSON.stringify(todos) } });
}

export async function keepNotes(tx: Tx, scheduleId: string, notes: string): Promise<void> {
  await tx.schedule.updateMany({ where: { id: scheduleId }, data: { notes, rev: { increment: 1 } } });
}
