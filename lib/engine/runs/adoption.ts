import type { RunRow, ThreadRow, Tx } from "@/lib/db/client";
import { isRedone } from "@/lib/domain/adoption";
import { roleOf } from "@/lib/domain/role";
import { estimateTokens } from "@/lib/domain/text";
import type { Adoption } from "@/lib/domain/wire/task";
import { lockThread } from "@/lib/engine/lock";
import { tally } from "@/lib/engine/spending/tally";

/** The task must be locked. It counts on the day of its creation, so that a correction moves the same row. */
export async function recordAdoption(tx: Tx, task: ThreadRow, adoption: Adoption, byUser: boolean): Promise<void> {
  await tx.thread.updateMany({ where: { id: task.id }, data: { adoption, adoptionByUser: byUser } });
  if (task.adoption) tally(tx, task, task.createdAt, { [task.adoption]: -1 });
  tally(tx, task, task.createdAt, { [adoption]: 1 });
}

/** A delegated task's result is unread until its parent's model has seen it. */
export async function offerForAdoption(tx: Tx, task: ThreadRow, run: RunRow): Promise<void> {
  const delegated = task.origin === "chat" || task.origin === "subagent";
  if (!delegated || task.adoption || !run.result || run.status === "cancelled") return;
  await recordAdoption(tx, task, "unread", false);
  const last = await tx.message.findFirst({
    where: { threadId: task.id, source: "assistant" },
    orderBy: { position: "desc" },
    select: { inputTokens: true, outputTokens: true },
  });
  const held = last ? last.inputTokens + last.outputTokens : 0;
  tally(tx, task, task.createdAt, { keptOut: Math.max(0, held - estimateTokens(run.result)) });
}

/** When a parent's run ends, infers what it did with each result that it was given. */
export async function judgeAdoption(tx: Tx, parent: ThreadRow, run: RunRow): Promise<void> {
  const chat = roleOf(parent) === "chat";
  // A task needs one step to delegate and another to read the answer.
  if (run.steps < (chat ? 1 : 2)) return;
  const children = chat ? { conversationId: parent.id } : { rootId: parent.rootId, parentId: parent.id };
  const unread = await tx.thread.findMany({
    where: { ...children, adoption: "unread", adoptionByUser: false },
    select: { id: true, prompt: true, run: { select: { finishedAt: true } } },
    orderBy: { createdAt: "desc" },
    take: 100,
  });
  if (unread.length === 0) return;

  const steps = await tx.message.findMany({
    where: { threadId: parent.id, runId: run.id, source: "assistant" },
    select: { startedAt: true, calls: { select: { tool: true, input: true, childId: true, finishedAt: true } } },
  });
  const notices = await tx.inboxItem.findMany({
    where: { threadId: parent.id, taskId: { in: unread.map((child) => child.id) }, kind: "task" },
    select: { taskId: true, deliveredAt: true },
  });
  const calls = steps.flatMap((step) => step.calls);

  for (const child of unread) {
    const endedAt = child.run?.finishedAt;
    if (!endedAt) continue;
    const fetches = calls.filter(
      (call) => call.childId === child.id || (call.tool === "get_task_result" && call.input.includes(child.id)),
    );
    const receipts = [
      ...fetches.map((call) => call.finishedAt),
      ...notices.filter((notice) => notice.taskId === child.id).map((notice) => notice.deliveredAt),
    ].filter((at): at is Date => at !== null && at >= endedAt);
    const after = steps.filter(({ startedAt }) => startedAt && receipts.some((at) => at <= startedAt));
    if (after.length === 0) continue;

    const done = await tx.toolCall.findMany({ where: { threadId: child.id }, select: { tool: true, input: true } });
    const redone = isRedone(
      child.prompt,
      done,
      after.flatMap((step) => step.calls),
    );
    const locked = await lockThread(tx, child.id);
    if (!locked.adoptionByUser) await recordAdoption(tx, locked, redone ? "redone" : "used", false);
  }
}
