import type { Prisma, QuestionRow, ThreadRow, Tx } from "@/lib/db/client";
import { notFound } from "@/lib/domain/errors";
import { findTask, liveRun, lockLineage } from "@/lib/engine/lock";
import { wakeRun } from "@/lib/engine/runs/start";

type Closing = { status: "answered"; answer: string } | { status: "expired" | "withdrawn" };

/** Closes the open questions that match. Their cards no longer need reading. */
export async function closeQuestions(tx: Tx, where: Prisma.QuestionWhereInput, data: Closing): Promise<QuestionRow[]> {
  const closed = await tx.question.updateManyAndReturn({ where: { ...where, status: "open" }, data });
  if (closed.length > 0) {
    const cards = { questionId: { in: closed.map(({ id }) => id) } };
    await tx.inboxItem.updateMany({ where: cards, data: { readAt: tx.clock.now() } });
  }
  return closed;
}

/** Closes a question and wakes its task, which it returns locked. Null when the question had already been closed. */
export async function settleQuestion(tx: Tx, id: string, closing: Closing): Promise<ThreadRow | null> {
  const asked = await tx.question.findUnique({ where: { id } });
  if (!asked) throw notFound("question", id);
  const { thread } = await lockLineage(tx, await findTask(tx, asked.threadId));
  if ((await closeQuestions(tx, { id }, closing)).length === 0) return null;
  const run = await liveRun(tx, thread.id);
  if (run) await wakeRun(tx, run.id);
  return thread;
}

/** With several open, nobody could tell which of them a "yes" is meant for. */
export async function answerSoleQuestion(tx: Tx, threadId: string, answer: string): Promise<void> {
  const [asked, another] = await tx.question.findMany({ where: { threadId, status: "open" }, take: 2 });
  if (asked && !another) await settleQuestion(tx, asked.id, { status: "answered", answer });
}
