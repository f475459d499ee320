import { Prisma, type ThreadRow, type Tx } from "@/lib/db/client";
import { treeOf } from "@/lib/db/fragments";
import { cancelRun } from "./finish";

/** The unfinished descendants of some tasks, parents first. */
export function liveDescendants(tx: Tx, ids: string[]): Promise<ThreadRow[]> {
  return tx.$queryRaw`
    SELECT t.* FROM "Thread" t JOIN "Run" r ON r."id" = t."runId"
    WHERE r."finishedAt" IS NULL AND t."parentId" IN (${treeOf(Prisma.sql`unnest(${ids}::text[])`)})
    ORDER BY t."conversationId", t."depth"`;
}

/**
 * Cancels the subagents that outlived these tasks, and says how many. The caller holds their conversations' locks, so
 * none can start another meanwhile. Parents go first, so that no child's end wakes one.
 */
export async function cancelDescendants(tx: Tx, ids: string[]): Promise<number> {
  const live = await liveDescendants(tx, ids);
  for (const task of live) await cancelRun(tx, task);
  return live.length;
}
