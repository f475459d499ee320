import { type FiringRow, Prisma, type RunRow, type RunStatus, type Tx } from "@/lib/db/client";
import { type Action, ACTIONS } from "@/lib/domain/actions";
import { notFound } from "@/lib/domain/errors";
import { headline } from "@/lib/domain/text";
import type { Page } from "@/lib/domain/wire/page";
import type { Firing, ListedFiring } from "@/lib/domain/wire/schedule";
import { shownStatus } from "@/lib/domain/wire/task";
import { translationFields, unpackTranslations } from "@/lib/i18n/translated";
import { selectText } from "./extent";
import { newestFirst, pageOf, type Paging, timeCursor } from "./paging";

const { sql } = Prisma;

const SUMMARY_CHARS = 200;

/** Times are strings when the row came inside JSON. */
export type FiringRead = Pick<FiringRow, "id" | "outcome" | "count" | "cause" | "late" | "taskId"> & {
  scheduledFor: Date | string;
  until: Date | string;
  runId: string | null;
  status: RunStatus | null;
  quiet: boolean;
  warning: boolean;
};

/** A firing's run is the first that completed, or else the latest: Continue can mend it, but a follow-up can't replace it. */
export function selectFirings(scheduleId: Prisma.Sql, paging: Paging): Prisma.Sql {
  return sql`
    SELECT f."id", f."scheduledFor", f."until", f."outcome", f."count", f."cause", f."late", f."taskId",
      r."id" AS "runId", r."status", r."quiet" IS NOT NULL AS "quiet", r."warning" IS NOT NULL AS "warning"
    FROM "Firing" f
    LEFT JOIN LATERAL (
      SELECT "id", "status", "quiet", "warning" FROM "Run" WHERE "threadId" = f."taskId"
      ORDER BY CASE WHEN "status" = 'completed' THEN "finishedAt" END, "finishedAt" DESC LIMIT 1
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

type Said = Pick<
  RunRow,
  "id" | "result" | "quiet" | "error" | "errorTranslations" | "warning" | "warningTranslations"
> & {
  action: Action;
};

function summaryOf(run: Said | undefined): Omit<ListedFiring, keyof Firing> {
  const result = run && ACTIONS[run.action].result === "markdown" ? run.result?.replace(/[#*`]/g, "") : run?.result;
  const packed = run?.error ? run.errorTranslations : run?.warningTranslations;
  const said = {
    text: run?.error || run?.warning || run?.quiet || result,
    ...unpackTranslations("text", packed ?? null),
  };
  const line = (text: string | null | undefined): string | null => (text ? headline(text, SUMMARY_CHARS) : null);
  return { summary: line(said.text), ...translationFields("summary", (locale) => line(said[`text_${locale}`])) };
}

/** A one-shot that has fired keeps its history, though it has left the list. */
export async function listFirings(tx: Tx, id: string, paging: Paging): Promise<Page<ListedFiring>> {
  if ((await tx.schedule.count({ where: { id, state: { not: "deleted" } } })) === 0) throw notFound("schedule", id);
  const rows = await tx.$queryRaw<FiringRead[]>(selectFirings(sql`${id}`, paging));
  const runs = await tx.$queryRaw<Said[]>`
    SELECT r."id", ${selectText(sql`r."result"`, "listed")} AS "result", r."quiet", r."error", r."errorTranslations",
      r."warning", r."warningTranslations", t."action"
    FROM "Run" r JOIN "Thread" t ON t."id" = r."threadId"
    WHERE r."id" = ANY (${rows.flatMap(({ runId }) => runId ?? [])}::text[])`;
  const firings = rows.map((row) => ({ ...toFiring(row), ...summaryOf(runs.find((run) => run.id === row.runId)) }));
  return pageOf(firings, paging, (firing) => timeCursor(new Date(firing.scheduled_for), firing.id));
}
