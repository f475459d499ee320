import type { Tx } from "@/lib/db/client";
import { LIMITS } from "@/lib/domain/limits";
import { OUTAGE_WAIT_MS } from "@/lib/domain/outage";

/**
 * Brings back the waits that a clock which was ahead has stamped, and which would otherwise last until that time. A
 * stamp is wrong if it lies further past `horizon` than the longest wait of its kind. Each statement stands alone.
 */
export async function rewindStamps(tx: Tx, now: Date, horizon: Date): Promise<void> {
  const past = (ms: number): { gt: Date } => ({ gt: new Date(horizon.getTime() + ms) });
  const ahead = past(0);

  // A run's wait starts at its latest mark, or else when it is created or woken, and then it is due at once.
  await tx.$executeRaw`
    UPDATE "Run" SET "dueAt" = ${now} WHERE "dueAt" > ${horizon}
      AND ("reason" IS DISTINCT FROM 'retry' OR ("marks"[cardinality("marks")] ->> 'at')::timestamptz > ${horizon}
        OR "dueAt" > ${past(LIMITS.retryAfterSeconds * 1000).gt} AND "waitsFor" IS NULL OR "dueAt" > ${past(OUTAGE_WAIT_MS).gt})`;
  await tx.run.updateMany({
    where: { waitsFor: { not: null }, status: "waiting", waitingSince: ahead },
    data: { waitingSince: now },
  });
  await tx.outage.updateMany({ where: { since: ahead }, data: { since: now, probeAt: now } });
  await tx.outage.updateMany({ where: { probeAt: past(OUTAGE_WAIT_MS) }, data: { probeAt: now } });

  // A watch's lease.
  await tx.$executeRaw`
    UPDATE "Schedule" SET "nextCheckAt" = "nextFireAt" WHERE "nextCheckAt" > ${horizon} AND "nextCheckAt" > "nextFireAt"`;

  await tx.delivery.updateMany({ where: { sentAt: ahead }, data: { sentAt: now } });
  await tx.$executeRaw`
    UPDATE "Delivery" SET "dueAt" = ${now}, "failedAt" = NULL
    WHERE "dueAt" > ${horizon} AND ("createdAt" > ${horizon} OR "failedAt" > ${horizon}
      OR "dueAt" > "createdAt" + ${LIMITS.deliveryHours + 1} * interval '1 hour')`;
  // They keep their order.
  await tx.$executeRaw`
    UPDATE "Delivery" d SET "createdAt" = ${now}::timestamptz - line."behind" * interval '1 ms'
    FROM (
      SELECT "id", row_number() OVER (ORDER BY "createdAt" DESC, "id" DESC) AS "behind" FROM "Delivery"
      WHERE "channelId" IN (SELECT "id" FROM "Channel") AND "createdAt" > ${horizon}
    ) line WHERE d."id" = line."id"`;

  // Each gets its whole time to be answered, from now.
  await tx.$executeRaw`
    UPDATE "Approval" SET "createdAt" = ${now}, "expiresAt" = ${now}::timestamptz + ("expiresAt" - "createdAt")
    WHERE "status" = 'open' AND "createdAt" > ${horizon}`;
  await tx.$executeRaw`
    UPDATE "Question" SET "createdAt" = ${now}, "expiresAt" = ${now}::timestamptz + ("expiresAt" - "createdAt")
    WHERE "status" = 'open' AND "createdAt" > ${horizon}`;
  await tx.thread.updateMany({
    where: { kind: "conversation", deletedAt: null, activeAt: ahead },
    data: { activeAt: now },
  });
}
