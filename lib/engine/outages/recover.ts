import type { Tx } from "@/lib/db/client";
import { INBOX_ID } from "@/lib/domain/ids";
import { nextProbe, OUTAGE_WAIT_MS } from "@/lib/domain/outage";
import { lockThread } from "@/lib/engine/lock";
import { words } from "@/lib/i18n/words";
import { postOutageCard } from "./wait";

const ASLEEP = { status: "waiting", reason: "retry", dueAt: null } as const;

export interface Answered {
  model: string;
  provider: string;
  /** The outage that the answered run was waiting out. */
  waitsFor: string | null;
  sentAt: Date;
}

/** Ends each outage that this answer disproves, with one card, and makes all its runs due. */
export async function endOutages(tx: Tx, { model, provider, waitsFor, sentAt }: Answered): Promise<void> {
  const inbox = await lockThread(tx, INBOX_ID);
  const now = tx.clock.now();
  // A stream that began before the outage says nothing of the provider's state now.
  for (const outage of await tx.outage.findMany({ where: { since: { lte: sentAt } } })) {
    const waiting = { waitsFor: outage.provider, status: "waiting", reason: "retry" } as const;
    const over =
      outage.provider === waitsFor ||
      outage.models.includes(model) ||
      (outage.provider === provider && (await tx.run.count({ where: waiting })) === 0);
    if (!over) continue;
    await tx.outage.delete({ where: { provider: outage.provider } });
    const { count } = await tx.run.updateMany({ where: waiting, data: { dueAt: now } });
    const minutes = Math.max(Math.round((now.getTime() - outage.since.getTime()) / 60_000), 1);
    const freed = count + (outage.provider === waitsFor ? 1 : 0);
    await postOutageCard(tx, inbox, outage.provider, words("engine.outage.back", { model, minutes, waiting: freed }));
  }
}

/**
 * Wakes one run for each outage whose probe is due, and every run that has waited its longest, for a last try. Returns
 * the time of the next probe.
 */
export async function probeOutages(tx: Tx): Promise<Date | null> {
  const now = tx.clock.now();
  let next = Infinity;
  for (const { provider, since, probeAt } of await tx.outage.findMany()) {
    const asleep = { ...ASLEEP, waitsFor: provider };
    const overdue = { ...asleep, waitingSince: { lte: new Date(now.getTime() - OUTAGE_WAIT_MS) } };
    await tx.run.updateMany({ where: overdue, data: { dueAt: now } });
    const later = probeAt > now ? probeAt : nextProbe(since, now);
    next = Math.min(next, later.getTime());
    if (probeAt > now) continue;
    const { count } = await tx.outage.updateMany({ where: { provider, probeAt }, data: { probeAt: later } });
    // They take turns, so that one request which always fails can't hide the recovery.
    const run = count > 0 && (await tx.run.findFirst({ where: asleep, orderBy: { claimedAt: "asc" } }));
    if (run) await tx.run.updateMany({ where: { ...asleep, id: run.id }, data: { dueAt: now } });
  }
  return next === Infinity ? null : new Date(next);
}
