import type { Tx } from "@/lib/db/client";
import { storable } from "@/lib/domain/text";
import { lockThread } from "@/lib/engine/lock";
import type { Claim } from "./fence";

/** A Stop through REST doesn't know what had streamed, so the worker adds it. Does nothing unless the turn was stopped. */
export async function keepPartialReply(tx: Tx, { runId, thread }: Claim, text: string): Promise<void> {
  await lockThread(tx, thread.id);
  await tx.inboxItem.updateMany({
    where: { runId, kind: "ended", status: "cancelled", body: "" },
    data: { body: storable(text) },
  });
}

/** Retry takes the Stop back, so the model isn't told of it. The conversation must be locked. */
export async function withdrawStop(tx: Tx, runId: string): Promise<void> {
  await tx.inboxItem.updateMany({ where: { runId, deliveredAt: null }, data: { deliveredAt: tx.clock.now() } });
}
