import type { Prisma, Tx } from "@/lib/db/client";
import { lockThread } from "@/lib/engine/lock";

/** Returns how many cards were unread. */
export async function markCardsRead(tx: Tx, which: Prisma.InboxItemWhereInput): Promise<number> {
  const where = { ...which, card: true, readAt: null };
  const threads = await tx.inboxItem.groupBy({ by: ["threadId"], where, orderBy: { threadId: "asc" } });
  // A conversation's unread count is part of what its `rev` stands for.
  for (const { threadId } of threads) await lockThread(tx, threadId);
  const { count } = await tx.inboxItem.updateMany({
    where: { AND: [where, { threadId: { in: threads.map(({ threadId }) => threadId) } }] },
    data: { readAt: tx.clock.now() },
  });
  return count;
}
