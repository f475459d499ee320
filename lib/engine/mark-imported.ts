import type { Tx } from "@/lib/db/client";

/** For a paused schedule that this transaction has just added. */
export async function markImported(tx: Tx, id: string, from: { importKey: string; notes: string }): Promise<void> {
  await tx.schedule.updateMany({ where: { id }, data: { ...from, pausedReason: "imported" } });
}
