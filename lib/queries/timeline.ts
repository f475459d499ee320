import type { InboxRow, Tx } from "@/lib/db/client";
import type { Card } from "@/lib/domain/wire/card";
import { shownStatus } from "@/lib/domain/wire/task";
import type { Entry, Timeline } from "@/lib/domain/wire/thread";
import { unpackTranslations } from "@/lib/i18n/translated";
import { getCards } from "./cards";
import { getConversation } from "./conversations";
import { placeOf, readQueued, todosOf, toEntry, WITH_CALLS, withQueued } from "./entries";
import { limitOf, pageOf, type Paging, positionBefore } from "./paging";

function itemEntry(row: InboxRow, card: Card | undefined): Entry[] {
  const place = placeOf(row);
  if (card) return [{ ...place, type: "card", card }];
  if (row.kind === "receipt") return [{ ...place, type: "receipt", text: row.body, schedule_id: row.scheduleId ?? "" }];
  if (row.kind !== "ended" || !row.status) return [];
  const outcome = { status: shownStatus(row.status), reason: row.reason };
  return [{ ...place, ...outcome, type: "ended", text: row.body, ...unpackTranslations("text", row.bodyTranslations) }];
}

export async function getTimeline(tx: Tx, id: string, paging: Paging): Promise<Timeline> {
  const before = positionBefore(paging.cursor);
  const take = limitOf(paging) + 1;
  // First, so that the entries are at least as new as its `rev`.
  const conversation = await getConversation(tx, id);
  const queued = paging.cursor === undefined ? await readQueued(tx, id) : [];
  const messages = await tx.message.findMany({
    where: { threadId: id, position: { lt: before }, source: { in: ["human", "assistant", "summary"] } },
    orderBy: { position: "desc" },
    take,
    include: WITH_CALLS,
  });
  // Nothing older than a full page of messages can be on this page, so the search for cards stops there.
  const after = messages[take - 1]?.position ?? 0;
  const items = await tx.inboxItem.findMany({
    where: {
      threadId: id,
      position: { lt: before, gt: after },
      OR: [{ card: true }, { kind: { in: ["receipt", "ended"] } }],
    },
    orderBy: { position: "desc" },
    take,
  });
  const cardIds = items.filter((item) => item.card).map((item) => item.id);
  const cards = new Map((await getCards(tx, cardIds)).map((card) => [card.id, card]));

  const newestFirst = [...messages.map(toEntry), ...items.flatMap((item) => itemEntry(item, cards.get(item.id)))].sort(
    (a, b) => b.position - a.position,
  );
  const page = pageOf(newestFirst, paging, (entry) => String(entry.position));
  return {
    conversation,
    entries: withQueued(page.items.reverse(), queued),
    todos: todosOf(await tx.thread.findUnique({ where: { id }, select: { todos: true } })),
    next_cursor: page.next_cursor,
  };
}
