import { type ApprovalRow, Prisma, type Tx } from "@/lib/db/client";
import { parseStored } from "@/lib/domain/stored-json";
import { readPreview } from "@/lib/domain/stored-values";
import type { Approval, GrantScope } from "@/lib/domain/wire/approval";
import type { Page } from "@/lib/domain/wire/page";
import { newestFirst, pageOf, type Paging, timeCursor } from "./paging";

function scopeOf({ scopeId, scheduleId, conversationId }: ApprovalRow): GrantScope {
  if (scopeId === scheduleId) return "schedule";
  return scopeId === conversationId ? "conversation" : "task";
}

export function toApproval(row: ApprovalRow): Approval {
  return {
    id: row.id,
    task_id: row.threadId === row.conversationId ? null : row.threadId,
    schedule_id: row.scheduleId,
    conversation_id: row.conversationId,
    tool: row.tool,
    input: parseStored(row.input) ?? row.input,
    preview: row.preview === null ? null : readPreview(row.preview),
    always: row.scopeId === null ? null : { kind: row.kind, scope: scopeOf(row) },
    status: row.status,
    note: row.note,
    created_at: row.createdAt.toISOString(),
    expires_at: row.expiresAt.toISOString(),
  };
}

export async function listOpenApprovals(tx: Tx, paging: Paging): Promise<Page<Approval>> {
  const rows = await tx.$queryRaw<ApprovalRow[]>`
    SELECT * FROM "Approval" WHERE "status" = 'open' ${newestFirst(Prisma.sql`"createdAt"`, Prisma.sql`"id"`, paging)}`;
  const page = pageOf(rows, paging, (row) => timeCursor(row.createdAt, row.id));
  return { ...page, items: page.items.map(toApproval) };
}
