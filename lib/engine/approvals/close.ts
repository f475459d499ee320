import type { ApprovalRow, Prisma, Tx } from "@/lib/db/client";
import type { Approval } from "@/lib/domain/wire/approval";

/** Closes the open approvals that match. Their cards no longer need reading. */
export async function closeApprovals(
  tx: Tx,
  where: Prisma.ApprovalWhereInput,
  status: Exclude<Approval["status"], "open">,
  note?: string,
): Promise<ApprovalRow[]> {
  const now = tx.clock.now();
  const closed = await tx.approval.updateManyAndReturn({
    where: { ...where, status: "open" },
    data: { status, note, decidedAt: now },
  });
  if (closed.length > 0) {
    await tx.inboxItem.updateMany({ where: { approvalId: { in: closed.map(({ id }) => id) } }, data: { readAt: now } });
  }
  return closed;
}
