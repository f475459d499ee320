import type { ApprovalRow, Tx } from "@/lib/db/client";
import { notFound } from "@/lib/domain/errors";
import { newId } from "@/lib/domain/ids";
import { liveRun, lockSchedule, lockThread } from "@/lib/engine/lock";
import { wakeRun } from "@/lib/engine/runs/start";
import { pausing } from "@/lib/engine/schedules/edit";
import { scopeOf } from "./ask";
import { closeApprovals } from "./close";

export type Answer = "once" | "always" | "deny" | "expired";

/** Null when the question had already been closed. */
export async function answerApproval(tx: Tx, id: string, answer: Answer): Promise<ApprovalRow | null> {
  const asked = await tx.approval.findUnique({ where: { id } });
  if (!asked) throw notFound("approval", id);
  await lockThread(tx, asked.conversationId);
  if (asked.threadId) await lockThread(tx, asked.threadId);
  else if (asked.scheduleId) await lockSchedule(tx, asked.scheduleId);
  const [approval] = await closeApprovals(tx, { id }, answer);
  if (!approval) return null;

  if (answer === "always") {
    const grant = { id: newId(), scopeId: scopeOf(approval), tool: approval.tool, subject: approval.subject };
    await tx.grant.createMany({ data: grant, skipDuplicates: true });
  }
  if (approval.threadId) {
    const run = await liveRun(tx, approval.threadId);
    if (run) await wakeRun(tx, run.id);
  } else if (approval.scheduleId) {
    const data = answer === "once" || answer === "always" ? { watchApproved: true } : pausing("denied");
    await tx.schedule.updateMany({ where: { id: approval.scheduleId, endedAt: null }, data });
  }
  return approval;
}

export async function revoke(tx: Tx, id: string): Promise<void> {
  const grant = await tx.grant.findUnique({ where: { id } });
  if (!grant) throw notFound("grant", id);
  await tx.grant.deleteMany({ where: { id } });
  // A watch that ran on this grant asks again at its next check.
  await tx.schedule.updateMany({
    where: { id: grant.scopeId, watchCommand: grant.subject },
    data: { watchApproved: false, rev: { increment: 1 } },
  });
}
