import type { DeliveryRow, Tx } from "@/lib/db/client";
import type { ChannelKind } from "@/lib/domain/channel/kinds";
import { LIMITS } from "@/lib/domain/limits";
import type { Words } from "@/lib/i18n/locales";
import { packTranslations } from "@/lib/i18n/translated";

/** After this many attempts a delivery no longer blocks later ones, so one card that a receiver rejects can't stop the rest. */
const ATTEMPTS_IN_ORDER = 3;

export interface Turn {
  id: string;
  channelId: string;
  kind: ChannelKind;
  dueAt: Date;
  lastSentAt: Date | null;
}

/**
 * The next delivery of each channel. Only the oldest is ever offered, so its lease or its Retry-After holds back the
 * whole channel on every worker, and cards arrive in order.
 */
export function nextTurns(tx: Tx): Promise<Turn[]> {
  return tx.$queryRaw`
    SELECT d."id", d."dueAt", c."id" AS "channelId", c."kind",
      (SELECT max("sentAt") FROM "Delivery" WHERE "channelId" = c."id") AS "lastSentAt"
    FROM "Channel" c CROSS JOIN LATERAL (
      (SELECT "id", "dueAt" FROM "Delivery"
        WHERE "channelId" = c."id" AND "dueAt" IS NOT NULL AND "attempts" <= ${ATTEMPTS_IN_ORDER}
        ORDER BY "createdAt", "id" LIMIT 1)
      UNION ALL
      SELECT "id", "dueAt" FROM "Delivery"
        WHERE "channelId" = c."id" AND "dueAt" IS NOT NULL AND "attempts" > ${ATTEMPTS_IN_ORDER}
      ORDER BY "dueAt" LIMIT 1
    ) d`;
}

/** Null when another worker was first. If this one dies, the delivery simply falls due again as the lease ends. */
export async function leaseDelivery(tx: Tx, { id, dueAt }: Turn): Promise<DeliveryRow | null> {
  const [leased] = await tx.delivery.updateManyAndReturn({
    where: { id, dueAt },
    data: {
      dueAt: new Date(tx.clock.now().getTime() + LIMITS.deliveryLeaseSeconds * 1000),
      attempts: { increment: 1 },
    },
  });
  return leased ?? null;
}

/** A success counts even past its lease: the card did arrive. */
export async function markSent(tx: Tx, { id }: DeliveryRow): Promise<void> {
  const data = { status: "sent", sentAt: tx.clock.now(), dueAt: null, error: null, errorTranslations: null } as const;
  await tx.delivery.updateMany({ where: { id }, data });
}

/** Fails it for good unless `retryAt` is given. A worker that has lost the lease changes nothing. */
export async function markUnsent(tx: Tx, leased: DeliveryRow, words: Words, retryAt: Date | null): Promise<void> {
  await tx.delivery.updateMany({
    where: { id: leased.id, dueAt: leased.dueAt, attempts: leased.attempts },
    data: {
      status: retryAt ? "pending" : "failed",
      dueAt: retryAt,
      error: words.en,
      errorTranslations: packTranslations(words),
    },
  });
}
