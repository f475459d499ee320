import type { Tx } from "@/lib/db/client";
import type { ToolResult } from "@/lib/domain/transcript";
import { type Mark, shownStatus } from "@/lib/domain/wire/task";
import type { Trace } from "@/lib/domain/wire/thread";
import { readQueued, todosOf, toEntry, WITH_CALLS, withQueued } from "./entries";
import { getDescendants, getTask } from "./tasks";

/** Workspace-relative paths, in the order of their first writing. */
export async function filesWrittenBy(tx: Tx, threadId: string): Promise<string[]> {
  const calls = await tx.toolCall.findMany({
    where: { threadId, result: { contains: '"file":' } },
    orderBy: { finishedAt: "asc" },
    select: { result: true },
  });
  return [...new Set(calls.flatMap((call) => (JSON.parse(call.result ?? "{}") as ToolResult).file ?? []))];
}

export async function getTrace(tx: Tx, id: string): Promise<Trace> {
  // First, so that the rest is at least as new as its `rev`.
  const task = await getTask(tx, id);
  const queued = await readQueued(tx, id);
  const thread = await tx.thread.findUnique({
    where: { id },
    select: {
      context: true,
      todos: true,
      adoptionByUser: true,
      runs: { orderBy: { createdAt: "asc" } },
      messages: { orderBy: { position: "asc" }, include: WITH_CALLS },
    },
  });
  return {
    task,
    context: thread?.context ?? null,
    runs: (thread?.runs ?? []).map((run) => ({
      id: run.id,
      status: shownStatus(run.status),
      reason: run.reason,
      marks: run.marks as Mark[],
      created_at: run.createdAt.toISOString(),
      finished_at: run.finishedAt?.toISOString() ?? null,
    })),
    entries: withQueued((thread?.messages ?? []).map(toEntry), queued),
    descendants: await getDescendants(tx, id),
    todos: todosOf(thread),
    files: await filesWrittenBy(tx, id),
    adoption_by_user: thread?.adoptionByUser ?? false,
  };
}
