import { type Db, transaction, type Tx } from "@/lib/db/client";
import { failures } from "@/lib/domain/failures";
import { LIMITS } from "@/lib/domain/limits";
import { liveRun, lockLineage, type ThreadRef } from "@/lib/engine/lock";
import { endRun } from "@/lib/engine/runs/finish";
import { words } from "@/lib/i18n/words";

interface Superseded extends ThreadRef {
  /** False if the provider is answering others. */
  down: boolean;
}

/** Firings that wait for a provider, themselves or through a subagent, and whose schedule is due again. */
function findSuperseded(tx: Tx, now: Date, id: string | null): Promise<Superseded[]> {
  return tx.$queryRaw`
    SELECT DISTINCT ON (root."id") root."id", root."conversationId", root."parentId", o."provider" IS NOT NULL AS "down"
    FROM "Run" r
      JOIN "Thread" t ON t."id" = r."threadId"
      JOIN "Thread" root ON root."id" = t."rootId"
      JOIN "Run" top ON top."id" = root."runId"
      JOIN "Schedule" s ON s."id" = root."scheduleId"
      LEFT JOIN "Outage" o ON o."provider" = r."waitsFor"
    WHERE r."waitsFor" IS NOT NULL AND r."status" = 'waiting' AND r."reason" = 'retry'
      AND (o."provider" IS NOT NULL OR r."retries" >= ${LIMITS.providerRetries})
      AND (r."id" = top."id" OR (r."parentCallId" IS NOT NULL AND top."reason" = 'subagents'))
      AND root."origin" = 'schedule' AND NOT top."human" AND top."parentCallId" IS NULL
      AND s."nextFireAt" <= ${now} AND (${id}::text IS NULL OR root."id" = ${id})`;
}

/** Ends them before their schedules fire, so that the new due time runs in their place instead of being skipped. */
export async function supersedeWaitingFirings(db: Db, now: Date): Promise<void> {
  for (const task of await findSuperseded(db, now, null)) {
    await transaction(db, async (tx) => {
      const lineage = await lockLineage(tx, task);
      const [still] = await findSuperseded(tx, now, task.id);
      const run = await liveRun(tx, task.id);
      if (!still || !run) return;
      if (!still.down) return endRun(tx, lineage, run, failures.provider(words("engine.outage.keptFailing")));
      await endRun(tx, lineage, run, { status: "cancelled" });
      await tx.firing.updateMany({ where: { taskId: task.id }, data: { outcome: "outage", late: false } });
    });
  }
}
