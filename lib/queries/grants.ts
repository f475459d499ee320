import type { Tx } from "@/lib/db/client";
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
      title: string | null;
      name: string | null;
    }[]
  >`
    SELECT g.*, t."title", s."name" FROM "Grant" g
    LEFT JOIN "Thread" t ON t."id" = g."scopeId" AND t."deletedAt" IS NULL
    LEFT JOIN "Schedule" s ON s."id" = g."scopeId" AND s."state" <> 'deleted'
    WHERE t."id" IS NOT NULL OR s."id" IS NOT NULL
    ORDER BY g."createdAt" DESC, g."id"`;
  return rows.map(({ id, tool, subject, createdAt, scopeId, title, name }) => ({
    id,
    tool,
    subject,
    scope: { kind: name === null ? "conversation" : "schedule", id: scopeId, name: name ?? title ?? "" },
    created_at: createdAt.toISOString(),
  }));
}
