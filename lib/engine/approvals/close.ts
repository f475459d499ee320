import type { ApprovalRow, Prisma, Tx } from "@/lib/db/client";
import type { Approval } from "@/lib/domain/wire/card";

/** Closes the open questions that match. Their cards no longer need reading. */
export async function closeApprovals(
  tx: Tx,
  where: Prisma.ApprovalWhereInput,
  status: Exclude<Approval["status"], "open">,
): Promise<ApprovalRow[]> {
  const now = tx.clock.now();
  const closed = await tx.approval.updateManyAndReturn({
    where: { ...where, status: "open" },
    data: { status, decidedAt: now },
  });
  if (closed.length > 0) {
    await tx.inboxItem.updateMany({ where: { approvalId: { in: closed.map(({ id }) => id) } }, data: { readAt: now } });
  }
  return closed;
}
