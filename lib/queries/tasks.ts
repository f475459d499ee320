import { z } from "zod";
import { Prisma, type RunRow, type ThreadRow, type Tx } from "@/lib/db/client";
import { IS_FIRING } from "@/lib/db/fragments";
import { notFound } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { roleOf } from "@/lib/domain/role";
import type { Page } from "@/lib/domain/wire/page";
import { isWaitReason, Origin, Reason, shownStatus, type Task, TaskStatus, type Usage } from "@/lib/domain/wire/task";
import { unpackTranslations } from "@/lib/i18n/translated";
import { andEquals, andWhen, containing } from "./conditions";
import { type Extent, selectText, textTo } from "./extent";
import { newestFirst, pageOf, Paging, Search, timeCursor } from "./paging";

const { sql } = Prisma;

export const TaskFilter = Paging.extend({
  status: TaskStatus.optional(),
  reason: Reason.optional(),
  waiting: z.boolean().optional().describe("True: waiting for an approval or an answer"),
  live: z.boolean().optional().describe("True: pending or running. False: ended"),
  schedule_id: z.string().optional(),
  conversation_id: z.string().optional(),
  parent_id: z.string().optional(),
  subagent_type: z.string().optional(),
  origin: Origin.optional(),
  q: Search.describe("Text in the label or the description, or an id"),
});
export type TaskFilter = z.infer<typeof TaskFilter>;

type Row = Omit<ThreadRow, "context" | "observedValue" | "todos" | "conversationId"> &
  Pick<
    RunRow,
    | "checked"
    | "warning"
    | "warningTranslations"
    | "status"
    | "reason"
    | "result"
    | "error"
    | "errorTranslations"
    | "quiet"
    | "steps"
    | "dueAt"
    | "finishedAt"
  > & {
    conversationId: string;
    origin: Origin;
    background: boolean;
    startedAt: Date | null;
    currentTool: string | null;
    usage: Usage;
  };

/** One statement, so that `rev` is never newer than what it labels. `ids` selects the tasks' ids. */
async function readTasks(tx: Tx, ids: Prisma.Sql, extent: Extent = "listed"): Promise<Task[]> {
  const rows = await tx.$queryRaw<Row[]>`
    SELECT t."id", t."rev", t."title", t."prompt", t."subagentType", t."action", t."origin", t."late", t."adoption",
      t."model", t."maxSteps", t."tokenBudget", t."conversationId", t."parentId", t."scheduleId", t."scheduledFor",
      t."createdAt", r."status", r."reason", ${selectText(sql`r."result"`, extent)} AS "result", r."error", r."errorTranslations", r."quiet", r."steps", r."dueAt",
      t."checkCommand", t."checkFrozen", r."checked", r."warning", r."warningTranslations",
      r."finishedAt", r."parentCallId" IS NULL AS "background", tree."usage", tree."startedAt",
      CASE WHEN r."finishedAt" IS NULL THEN (
        SELECT "tool" FROM "ToolCall" WHERE "threadId" = t."id" AND "runId" = r."id" AND "result" IS NULL
        ORDER BY "index" LIMIT 1
      ) END AS "currentTool"
    FROM unnest(ARRAY(${ids})) AS wanted ("id")
    JOIN "Thread" t ON t."id" = wanted."id" AND t."kind" = 'task'
    JOIN "Run" r ON r."id" = t."runId"
    CROSS JOIN LATERAL (
      SELECT min("startedAt") FILTER (WHERE "threadId" = t."id") AS "startedAt", json_build_object(
        'input_tokens', sum("inputTokens"), 'output_tokens', sum("outputTokens"), 'cached_tokens', sum("cachedTokens"),
        'cost_usd', CASE WHEN count("costUsd") = count(*) THEN sum("costUsd") END
      ) AS "usage"
      FROM "Run" WHERE "threadId" = ANY (ARRAY(${treeOf(sql`t."id"`)}))
    ) tree
    ORDER BY t."createdAt" DESC, t."id" DESC`;
  return rows.map((row) => toTask(row, extent));
}

/** Selects the ids of a task and all its descendants. */
function treeOf(id: Prisma.Sql): Prisma.Sql {
  return sql`
    WITH RECURSIVE family ("id") AS (
      SELECT ${id}
      UNION ALL SELECT unnest(ARRAY(SELECT child."id" FROM "Thread" child WHERE child."parentId" = family."id")) FROM family
    ) SELECT "id" FROM family`;
}

function toTask(row: Row, extent: Extent): Task {
  const result = row.result && textTo(extent, row.result);
  const isFiring = roleOf(row) === "firing";
  return {
    id: row.id,
    label: row.title,
    task_description: row.prompt,
    subagent_type: row.subagentType,
    action: row.action,
    origin: row.origin,
    status: shownStatus(row.status),
    reason: row.reason,
    result,
    whole_result_at: result === row.result ? null : `/api/v1/tasks/${row.id}`,
    error: row.error,
    ...unpackTranslations("error", row.errorTranslations),
    checked: row.checked,
    warning: row.warning,
    ...unpackTranslations("warning", row.warningTranslations),
    check_command: row.checkCommand,
    check_frozen: row.checkFrozen,
    quiet: row.quiet,
    steps: row.steps,
    max_steps: row.maxSteps ?? LIMITS.taskSteps,
    current_tool: row.currentTool,
    retry_at: row.reason === "retry" ? (row.dueAt?.toISOString() ?? null) : null,
    background: row.background,
    late: row.late,
    adoption: row.adoption,
    model: row.model,
    token_budget: row.tokenBudget,
    usage: row.usage,
    conversation_id: row.conversationId,
    parent_id: row.parentId,
    schedule_id: isFiring ? row.scheduleId : null,
    scheduled_for: isFiring ? (row.scheduledFor?.toISOString() ?? null) : null,
    created_at: row.createdAt.toISOString(),
    started_at: row.startedAt?.toISOString() ?? null,
    finished_at: row.finishedAt?.toISOString() ?? null,
    rev: row.rev,
  };
}

/** Newest first. An id that isn't a task's is left out. */
export async function getTasks(tx: Tx, ids: string[], extent: Extent = "whole"): Promise<Task[]> {
  return ids.length === 0 ? [] : readTasks(tx, sql`SELECT DISTINCT unnest(${ids}::text[])`, extent);
}

export async function getTask(tx: Tx, id: string): Promise<Task> {
  const [task] = await getTasks(tx, [id]);
  if (!task) throw notFound("task", id);
  return task;
}

/** Oldest first. */
export async function getDescendants(tx: Tx, id: string): Promise<Task[]> {
  const tasks = await readTasks(tx, sql`${treeOf(sql`${id}::text`)} WHERE "id" <> ${id} LIMIT ${LIMITS.pageSize}`);
  return tasks.reverse();
}

/** Of a run `r`. */
export const WAITS_FOR_USER = sql`coalesce(r."reason" IN ('approval', 'question'), false)`;

/** Literals rather than parameters, so that the planner can match the partial indexes. */
const HAS_STATUS: Record<TaskStatus, Prisma.Sql> = {
  pending: sql`r."finishedAt" IS NULL AND r."status" = 'pending'`,
  running: sql`r."finishedAt" IS NULL AND r."status" <> 'pending'`,
  completed: sql`r."status" = 'completed'`,
  failed: sql`r."status" = 'failed'`,
  cancelled: sql`r."status" = 'cancelled'`,
};

export async function listTasks(tx: Tx, filter: TaskFilter): Promise<Page<Task>> {
  const pattern = containing(filter.q);
  const waits = isWaitReason(filter.reason);
  const tasks = await readTasks(
    tx,
    sql`
      SELECT t."id" FROM "Thread" t JOIN "Run" r ON r."id" = t."runId"
      WHERE t."kind" = 'task'
      ${filter.status ? sql`AND ${HAS_STATUS[filter.status]}` : Prisma.empty}
      ${andEquals(sql`r."reason"`, filter.reason)}
      ${andWhen(filter.reason && !waits, HAS_STATUS.failed)}
      ${andWhen(filter.live || waits, sql`r."finishedAt" IS NULL`)}
      ${andWhen(filter.waiting, sql`r."finishedAt" IS NULL AND ${WAITS_FOR_USER}`)}
      ${andWhen(filter.live === false, sql`r."finishedAt" IS NOT NULL`)}
      ${andWhen(filter.schedule_id, sql`t."scheduleId" = ${filter.schedule_id} AND ${IS_FIRING}`)}
      ${andEquals(sql`t."conversationId"`, filter.conversation_id)}
      ${andEquals(sql`t."parentId"`, filter.parent_id)}
      ${andEquals(sql`t."subagentType"`, filter.subagent_type)}
      ${andEquals(sql`t."origin"`, filter.origin)}
      ${andWhen(filter.q, sql`(t."title" ILIKE ${pattern} OR t."prompt" ILIKE ${pattern} OR t."id" = ${filter.q})`)}
      ${newestFirst(sql`t."createdAt"`, sql`t."id"`, filter)}`,
  );
  return pageOf(tasks, filter, (task) => timeCursor(new Date(task.created_at), task.id));
}
