import type { CallRow, ScheduleRow, ThreadRow, Tx } from "@/lib/db/client";
import { newId } from "@/lib/domain/ids";
import { clip, storable } from "@/lib/domain/text";
import { postNotice } from "@/lib/engine/cards/post";
import { lockLineage } from "@/lib/engine/lock";
import { type Claim, fence } from "@/lib/engine/runs/fence";
import { isRestricted } from "./restricted";

export type Permission = "allowed" | "asked" | "denied" | "expired";

interface Question {
  label: string;
  tool: string;
  input: string;
  subject: string;
  scheduleId: string | null;
  threadId?: string;
  callId?: string;
}

/** A scheduled run's "always" holds for its schedule, and no other's for the conversation. */
export function scopeOf(question: { scheduleId: string | null; conversationId: string }): string {
  return question.scheduleId ?? question.conversationId;
}

async function isGranted(tx: Tx, conversation: ThreadRow, { scheduleId, tool, subject }: Question): Promise<boolean> {
  const scopeId = scopeOf({ scheduleId, conversationId: conversation.id });
  return (await tx.grant.count({ where: { scopeId, tool, subject } })) > 0;
}

async function ask(
  tx: Tx,
  conversation: ThreadRow,
  { label, ...question }: Question,
  timeoutSeconds: number,
): Promise<void> {
  const id = newId();
  const now = tx.clock.now();
  const expiresAt = new Date(now.getTime() + timeoutSeconds * 1000);
  await tx.approval.createMany({ data: { ...question, id, conversationId: conversation.id, expiresAt } });
  await postNotice(tx, conversation, {
    kind: "approval",
    label,
    body: `${question.tool}: ${clip(question.subject || question.input, 2000)}`,
    approvalId: id,
    taskId: question.threadId === conversation.id ? null : question.threadId,
    scheduleId: question.scheduleId,
    // The model learns the answer from the call's result.
    deliveredAt: now,
  });
}

/** Says whether a call may run, asking the user at the top of the tree if nobody has yet. */
export async function requestPermission(
  tx: Tx,
  claim: Claim,
  call: Pick<CallRow, "id" | "tool" | "input">,
  subject: string,
  timeoutSeconds: number,
): Promise<Permission> {
  const { conversation, thread } = await lockLineage(tx, claim.thread);
  await fence(tx, claim);
  const earlier = await tx.approval.findUnique({ where: { callId: call.id } });
  if (earlier?.status === "open") return "asked";
  if (earlier?.status === "once" || earlier?.status === "always") return "allowed";
  if (earlier) return earlier.status === "expired" ? "expired" : "denied";

  const question = {
    label: thread.title,
    tool: call.tool,
    input: call.input,
    subject: storable(subject),
    scheduleId: thread.scheduleId,
    threadId: thread.id,
    callId: call.id,
  };
  if ((await isGranted(tx, conversation, question)) && !(await isRestricted(tx, thread))) return "allowed";
  await ask(tx, conversation, question, timeoutSeconds);
  return "asked";
}

/** Asks whether a watch may run its command outside the sandbox. The conversation and the schedule are locked. */
export async function askAboutWatch(
  tx: Tx,
  conversation: ThreadRow,
  schedule: ScheduleRow,
  timeoutSeconds: number,
): Promise<void> {
  const { id: scheduleId, name: label, watchCommand: command } = schedule;
  if (!command || schedule.watchApproved) return;
  const question = { label, tool: "bash", input: JSON.stringify({ command }), subject: command, scheduleId };
  if (await isGranted(tx, conversation, question)) {
    await tx.schedule.updateMany({ where: { id: scheduleId }, data: { watchApproved: true } });
  } else if ((await tx.approval.count({ where: { scheduleId, callId: null, status: "open" } })) === 0) {
    await ask(tx, conversation, question, timeoutSeconds);
  }
}
