import { type FiringRow, Prisma, type RunStatus, type Tx } from "@/lib/db/client";
import { notFound } from "@/lib/domain/errors";
import type { Page } from "@/lib/domain/wire/page";
import type { Firing } from "@/lib/domain/wire/schedule";
import { shownStatus } from "@/lib/domain/wire/task";
import { newestFirst, pageOf, type Paging, timeCursor } from "./paging";

const { sql } = Prisma;

/** Times are strings when the row came inside JSON. */
export type FiringRead = Pick<FiringRow, "id" | "outcome" | "count" | "cause" | "late" | "taskId"> & {
  scheduledFor: Date | string;
  until: Date | string;
  status: RunStatus | null;
  quiet: boolean;
  warning: boolean;
};

export function selectFirings(scheduleId: Prisma.Sql, paging: Paging): Prisma.Sql {
  return sql`
    SELECT f."id", f."scheduledFor", f."until", f."outcome", f."count", f."cause", f."late", f."taskId",
      r."status", r."quiet" IS NOT NULL AS "quiet", r."warning" IS NOT NULL AS "warning"
    FROM "Firing" f
    LEFT JOIN LATERAL (
      SELECT "status", "quiet", "warning" FROM "Run" WHERE "id" = (SELECT "runId" FROM "Thread" WHERE "id" = f."taskId") LIMIT 1
    ) r ON true
    WHERE f."scheduleId" = ${scheduleId} ${newestFirst(sql`f."scheduledFor"`, sql`f."id"`, paging)}`;
}

export function toFiring(row: FiringRead): Firing {
  return {
    id: row.id,
    scheduled_for: new Date(row.scheduledFor).toISOString(),
    until: new Date(row.until).toISOString(),
    outcome: row.outcome,
    count: row.count,
    cause: row.cause,
    late: row.late,
    task_id: row.taskId,
    task_status: row.status === null ? null : shownStatus(row.status),
    quiet: row.quiet,
    warning: row.warning,
  };
}

/** A one-shot that has fired keeps its history, though it has left the list. */
export async function listFirings(tx: Tx, id: string, paging: Paging): Promise<Page<Firing>> {
  if ((await tx.schedule.count({ where: { id, state: { not: "deleted" } } })) === 0) throw notFound("schedule", id);
  const rows = await tx.$queryRaw<FiringRead[]>(selectFirings(sql`${id}`, paging));
  return pageOf(rows.map(toFiring), paging, (firing) => timeCursor(new Date(firing.scheduled_for), firing.id));
}
