import type { Tx } from "@/lib/db/client";
import { lockReader } from "@/lib/engine/lock";
import { type Notice, postNotice } from "./post";

/** Posts Belfry's own card, unless one has its key. The conversation's lock keeps two workers from both posting it. */
export async function postOnce(
  tx: Tx,
  conversationId: string,
  notice: Omit<Notice, "kind"> & { dedupeKey: string },
): Promise<void> {
  const posted = async (): Promise<boolean> =>
    (await tx.inboxItem.count({ where: { dedupeKey: notice.dedupeKey } })) > 0;
  // The lock tells every open page of a change, so it is taken only if there will be one.
  if (await posted()) return;
  const reader = await lockReader(tx, conversationId);
  if (!(await posted())) await postNotice(tx, reader, { ...notice, kind: "system" });
}

/** For a fault that is over: if it comes back, it gets a card again. */
export async function releaseKeys(tx: Tx, dedupeKeys: string[]): Promise<void> {
  await tx.inboxItem.updateMany({ where: { dedupeKey: { in: dedupeKeys } }, data: { dedupeKey: null } });
}
