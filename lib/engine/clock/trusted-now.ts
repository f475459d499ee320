import type { Tx } from "@/lib/db/client";

const DAY_MS = 86_400_000;

/**
 * The time by which history may be deleted. A leap of over a day may be a wrong clock, so the time from before the leap
 * stands in until the new one has held for a day. It must be called every few hours, or the pause looks like a leap.
 */
export async function trustedNow(tx: Tx): Promise<Date> {
  const now = tx.clock.now();
  await tx.clockReading.createMany({ data: { readAt: now }, skipDuplicates: true });
  await tx.$executeRaw`SELECT FROM "ClockReading" FOR UPDATE`;
  const last = await tx.clockReading.findFirstOrThrow();
  const leapt = now.getTime() - last.readAt.getTime() > DAY_MS;
  const { leaptFrom, leaptTo } = leapt ? { leaptFrom: last.readAt, leaptTo: now } : last;
  await tx.clockReading.updateMany({ data: { readAt: now, leaptFrom, leaptTo } });
  const unproven = leaptFrom && leaptTo && now.getTime() < leaptTo.getTime() + DAY_MS;
  return unproven && leaptFrom < now ? leaptFrom : now;
}
