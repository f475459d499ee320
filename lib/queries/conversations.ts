import type { z } from "zod";
import { Prisma, type ThreadRow, type Tx } from "@/lib/db/client";
import { notFound } from "@/lib/domain/errors";
import type { Page } from "@/lib/domain/wire/page";
import type { Reason } from "@/lib/domain/wire/task";
import type { Conversation } from "@/lib/domain/wire/thread";
import { config } from "@/lib/host/config";
import { unreadCount } from "./cards";
import { andWhen, containing } from "./conditions";
import { newestFirst, pageOf, Paging, Search, timeCursor } from "./paging";

const { sql } = Prisma;

export const ConversationFilter = Paging.extend({ q: Search.describe("Text in the title or in a message") });
export type ConversationFilter = z.infer<typeof ConversationFilter>;

type Row = Pick<ThreadRow, "id" | "rev" | "title" | "tz" | "createdAt" | "activeAt" | "deletedAt"> & {
  busy: boolean;
  reason: Reason | null;
  dueAt: Date | null;
  unread: number;
};

async function readConversations(tx: Tx, ending: Prisma.Sql): Promise<Conversation[]> {
  const rows = await tx.$queryRaw<Row[]>`
    SELECT t."id", t."rev", t."title", t."tz", t."createdAt", t."activeAt", t."deletedAt",
      live."id" IS NOT NULL AS "busy", live."reason", live."dueAt", ${unreadCount(sql`t."id"`)} AS "unread"
    FROM "Thread" t LEFT JOIN "Run" live ON live."threadId" = t."id" AND live."finishedAt" IS NULL
    WHERE t."kind" = 'conversation' ${ending}`;
  return rows.map((row) => ({
    id: row.id,
    title: row.title,
    tz: row.tz || config().tz,
    busy: row.busy,
    reason: row.reason,
    retry_at: row.reason === "retry" ? (row.dueAt?.toISOString() ?? null) : null,
    unread: row.unread,
    deleted: row.deletedAt !== null,
    created_at: row.createdAt.toISOString(),
    active_at: row.activeAt.toISOString(),
    rev: row.rev,
  }));
}

/** Deleted ones too. An id that isn't a conversation's is left out. */
export async function getConversations(tx: Tx, ids: string[]): Promise<Conversation[]> {
  return ids.length === 0 ? [] : readConversations(tx, sql`AND t."id" = ANY (${ids}::text[])`);
}

export async function getConversation(tx: Tx, id: string): Promise<Conversation> {
  const [conversation] = await getConversations(tx, [id]);
  if (!conversation || conversation.deleted) throw notFound("conversation", id);
  return conversation;
}

/** The most recently active first. */
export async function listConversations(tx: Tx, filter: ConversationFilter): Promise<Page<Conversation>> {
  const pattern = containing(filter.q);
  // OFFSET 0 keeps the search per conversation; the planner would rather scan every task's messages as well.
  const matches = sql`(t."title" ILIKE ${pattern} OR EXISTS (
    SELECT FROM "Message" WHERE "threadId" = t."id" AND "source" IN ('human', 'assistant') AND "text" ILIKE ${pattern}
    OFFSET 0
  ))`;
  const conversations = await readConversations(
    tx,
    sql`AND t."deletedAt" IS NULL ${andWhen(filter.q, matches)} ${newestFirst(sql`t."activeAt"`, sql`t."id"`, filter)}`,
  );
  return pageOf(conversations, filter, ({ active_at, id }) => timeCursor(new Date(active_at), id));
}
