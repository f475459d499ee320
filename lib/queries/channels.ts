import { channelFingerprint, findAttempt } from "@/lib/db/attempts";
import { openChannel, partOf } from "@/lib/db/channel-rows";
import type { ChannelRow, DeliveryRow, Tx } from "@/lib/db/client";
import type { Delivery } from "@/lib/domain/wire/card";
import type { Channel } from "@/lib/domain/wire/channel";
import { unpackTranslations } from "@/lib/i18n/translated";

export type DeliveryRead = Pick<DeliveryRow, "id" | "status" | "attempts" | "error" | "errorTranslations">;

export function toDelivery(
  { id, status, attempts, error, errorTranslations }: DeliveryRead,
  channel: string,
): Delivery {
  return { id, channel, status, attempts, error, ...unpackTranslations("error", errorTranslations) };
}

export async function toChannel(tx: Tx, row: ChannelRow): Promise<Channel> {
  const channel = openChannel(row);
  const waiting = await tx.delivery.count({ where: { channelId: row.id, dueAt: { not: null } } });
  // Not simply the latest: those in line behind a failing one would hide its error.
  const last = await tx.delivery.findFirst({
    where: { channelId: row.id, attempts: { gt: 0 } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
  });
  return {
    id: row.id,
    name: row.name,
    kind: channel.kind,
    language: channel.language,
    is_default: row.isDefault,
    config: partOf(channel, "shown"),
    secrets: Object.entries(partOf(channel, "secret")).flatMap(([name, value]) => (value ? name : [])),
    secrets_lost: channel.lost,
    damaged: channel.damaged,
    waiting,
    undelivered: await tx.delivery.count({ where: { channelId: row.id, status: "failed" } }),
    last_attempt: await findAttempt(tx, channelFingerprint(channel)),
    last_delivery: last && { ...toDelivery(last, row.name), at: (last.sentAt ?? last.createdAt).toISOString() },
  };
}

export async function listChannels(tx: Tx): Promise<Channel[]> {
  const rows = await tx.channel.findMany({ orderBy: [{ createdAt: "desc" }, { id: "desc" }] });
  return Promise.all(rows.map((row) => toChannel(tx, row)));
}
