import type { Tx } from "@/lib/db/client";
import type { GrantKind, GrantScope } from "@/lib/domain/wire/approval";
import type { Grant } from "@/lib/domain/wire/settings";

/** The standing approvals that can still apply, newest first. */
export async function listGrants(tx: Tx): Promise<Grant[]> {
  const rows = await tx.$queryRaw<
    {
      id: string;
      tool: string;
      subject: string;
      createdAt: Date;
      scopeId: string;
      kind: GrantKind;
      scope: GrantScope;
      name: string;
    }[]
  >`
    SELECT g.*, coalesce(t."kind"::text, 'schedule') AS "scope", coalesce(t."title", s."name") AS "name" FROM "Grant" g
    LEFT JOIN "Thread" t ON t."id" = g."scopeId" AND t."deletedAt" IS NULL
    LEFT JOIN "Schedule" s ON s."id" = g."scopeId" AND s."state" <> 'deleted'
    WHERE t."id" IS NOT NULL OR s."id" IS NOT NULL
    ORDER BY g."createdAt" DESC, g."id"`;
  return rows.map(({ id, tool, kind, subject, createdAt, scopeId, scope, name }) => ({
    id,
    tool,
    kind,
    subject,
    scope: { kind: scope, id: scopeId, name },
    created_at: createdAt.toISOString(),
  }));
}
