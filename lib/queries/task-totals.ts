import { Prisma } from "@/lib/db/client";
import { treeOf } from "@/lib/db/fragments";
import type { Usage } from "@/lib/domain/wire/task";

const { sql } = Prisma;

export interface Totals {
  /** These three are of the task's own runs. */
  totalSteps: number;
  seconds: number;
  startedAt: Date | null;
  ownUsage: Usage;
  /** With its descendants'. */
  usage: Usage;
  liveDescendants: number;
}

function usageOf(runs: Prisma.Sql): Prisma.Sql {
  return sql`json_build_object(
    'input_tokens', sum("inputTokens") FILTER (WHERE ${runs}),
    'output_tokens', sum("outputTokens") FILTER (WHERE ${runs}),
    'cached_tokens', sum("cachedTokens") FILTER (WHERE ${runs}),
    'cost_usd', CASE WHEN every("costUsd" IS NOT NULL) FILTER (WHERE ${runs}) THEN sum("costUsd") FILTER (WHERE ${runs}) END
  )`;
}

const OWN = sql`"threadId" = t."id"`;

/** Joins `totals` over all the runs of the task `t`. Every figure that a task shows or exports comes from here. */
export const JOIN_TOTALS = sql`
  CROSS JOIN LATERAL (
    SELECT sum("steps") FILTER (WHERE ${OWN})::int AS "totalSteps",
      sum("workedMs") FILTER (WHERE ${OWN})::float / 1000 AS "seconds",
      min("startedAt") FILTER (WHERE ${OWN}) AS "startedAt",
      ${usageOf(OWN)} AS "ownUsage", ${usageOf(sql`true`)} AS "usage",
      count(*) FILTER (WHERE "finishedAt" IS NULL AND NOT ${OWN})::int AS "liveDescendants"
    FROM "Run" WHERE "threadId" = ANY (ARRAY(${treeOf(sql`t."id"`)}))
  ) totals`;
