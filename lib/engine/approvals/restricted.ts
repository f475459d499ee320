import type { ThreadRow, Tx } from "@/lib/db/client";

/** Whether a `run` token has instructed this thread, its tree or its conversation. Read afresh: it can change mid-run. */
export async function isRestricted(tx: Tx, { id, rootId, conversationId }: ThreadRow): Promise<boolean> {
  const sources = [id, rootId, conversationId].filter((source) => source !== null);
  return (await tx.thread.count({ where: { id: { in: sources }, restricted: true } })) > 0;
}
