import { stringify } from "csv-stringify/sync";
import { Prisma, type RunStatus, type Tx } from "@/lib/db/client";
import { type Action, taskType } from "@/lib/domain/actions";
import { dayOf } from "@/lib/domain/day";
import { daysEnding } from "@/lib/domain/ledger";
import { shownStatus } from "@/lib/domain/wire/task";
import { config } from "@/lib/host/config";

const PAGE = 1000;

// Excel takes a file that begins with "ID" for another format, so no column is named that.
const COLUMNS = [
  "task_id",
  "day",
  "created_at",
  "finished_at",
  "label",
  "type",
  "origin",
  "parent_id",
  "schedule_id",
  "schedule",
  "status",
  "reason",
  "adoption",
  "adoption_source",
  "steps",
  "seconds",
  "input_tokens",
  "cached_tokens",
  "output_tokens",
  "cost_usd",
  "checked",
  "warning",
];

interface Row extends Record<string, unknown> {
  task_id: string;
  created_at: Date;
  status: RunStatus;
  action: Action;
  subagentType: string;
}

/** Usage is each task's own, without its children's, so that a column's sum counts nothing twice. */
function readPage(tx: Tx, after: Row | undefined): Promise<Row[]> {
  const older = after ? Prisma.sql`AND ("createdAt", "id") < (${after.created_at}, ${after.task_id})` : Prisma.empty;
  return tx.$queryRaw`
    SELECT t."id" AS "task_id", t."createdAt" AS "created_at", r."finishedAt" AS "finished_at", t."title" AS "label",
      t."action", t."subagentType", t."origin",
      t."parentId" AS "parent_id", t."scheduleId" AS "schedule_id",
      (SELECT "name" FROM "Schedule" WHERE "id" = t."scheduleId") AS "schedule", r."status", r."reason", t."adoption",
      CASE WHEN t."adoptionByUser" THEN 'user' WHEN t."adoption" IS NOT NULL THEN 'inferred' END AS "adoption_source",
      r."checked"::text, r."warning", own.*
    FROM (SELECT * FROM "Thread" WHERE "kind" = 'task' ${older} ORDER BY "createdAt" DESC, "id" DESC LIMIT ${PAGE}) t
    JOIN "Run" r ON r."id" = t."runId"
    CROSS JOIN LATERAL (
      SELECT sum("steps")::int AS "steps", sum("workedMs")::float / 1000 AS "seconds",
        sum("inputTokens") AS "input_tokens", sum("cachedTokens") AS "cached_tokens",
        sum("outputTokens") AS "output_tokens",
        CASE WHEN count("costUsd") = count(*) THEN trim_scale(round(sum("costUsd")::numeric, 8))::text END AS "cost_usd"
      FROM "Run" WHERE "threadId" = t."id"
    ) own
    ORDER BY t."createdAt" DESC, t."id" DESC`;
}

/** The tasks of the last `days` days, or all, newest first. Only a page is in memory at a time. */
export async function* tasksCsv(tx: Tx, days: number | undefined): AsyncGenerator<string> {
  const { tz } = config();
  const [firstDay = ""] = days === undefined ? [] : daysEnding(dayOf(tx.clock.now(), tz), days);
  let after: Row | undefined;
  do {
    const page = await readPage(tx, after);
    const rows = page
      .map((row) => ({
        ...row,
        day: dayOf(row.created_at, tz),
        status: shownStatus(row.status),
        type: taskType(row.action, row.subagentType),
      }))
      .filter((row) => row.day >= firstDay);
    yield stringify(rows, {
      columns: COLUMNS,
      header: after === undefined,
      // Without the mark, Excel reads the file in the system's own encoding.
      bom: after === undefined,
      record_delimiter: "windows",
      // Where Excel splits on semicolons or tabs, an unquoted label could start a cell of its own.
      quoted_match: /[\r\n\t;]/,
      escape_formulas: true,
      cast: { date: (date) => date.toISOString() },
    });
    after = rows.length === PAGE ? page.at(-1) : undefined;
  } while (after);
}
