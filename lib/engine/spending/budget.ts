import type { RunRow, Tx } from "@/lib/db/client";
import { CAPPED_ROWS } from "@/lib/db/fragments";
import type { Caps, Spending } from "@/lib/domain/budget";
import { dayOf } from "@/lib/domain/day";
import { config } from "@/lib/host/config";

/**
 * Read after the run's own reservation has committed. Of two runs that reserve together at least one then sees the
 * other, so no lock is needed; and one statement sees a call either as reserved or as spent, never as neither.
 */
export async function readSpending(tx: Tx, run: RunRow): Promise<Spending> {
  const [spending] = await tx.$queryRaw<Spending[]>`
    SELECT tree.*, today.*, held.*,
      (SELECT t."tokenBudget" FROM "Run" r JOIN "Thread" t ON t."id" = r."threadId" WHERE r."id" = ${run.budgetRunId}) AS "budget"
    FROM (
      SELECT coalesce(sum("inputTokens" + "outputTokens"), 0)::float8 AS "treeSpent",
        coalesce(sum("reservedTokens") FILTER (WHERE "id" <> ${run.id}), 0)::float8 AS "treeHeld"
      FROM "Run" WHERE "budgetRunId" = ${run.budgetRunId}
    ) tree, (
      SELECT coalesce(sum("inputTokens" + "outputTokens"), 0) AS "daySpent", coalesce(sum("costUsd"), 0) AS "daySpentUsd"
      FROM "Tally" WHERE "day" = ${dayOf(tx.clock.now(), config().tz)} AND ${CAPPED_ROWS}
    ) today, (
      SELECT coalesce(sum("reservedTokens"), 0)::float8 AS "dayHeld", coalesce(sum("reservedUsd"), 0) AS "dayHeldUsd"
      FROM "Run" WHERE "workerId" IS NOT NULL AND "id" <> ${run.id}
    ) held`;
  return spending!;
}

/** Names the card that says today's cap was reached. Raising a cap changes the name, and so lets work go on. */
export function capKey(caps: Caps, now: Date): string {
  return `cap ${dayOf(now, config().tz)} ${caps.dailyTokens} ${caps.dailyUsd}`;
}

export async function noticeExists(tx: Tx, dedupeKey: string): Promise<boolean> {
  return (await tx.inboxItem.count({ where: { dedupeKey } })) > 0;
}

/** Holds until the commit: runs of different conversations share no other lock, and may reach the cap together. */
export async function claimNotice(tx: Tx, dedupeKey: string): Promise<boolean> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${dedupeKey}))`;
  return !(await noticeExists(tx, dedupeKey));
}
