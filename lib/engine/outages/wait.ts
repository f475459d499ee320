import type { RunRow, ThreadRow, Tx } from "@/lib/db/client";
import { INBOX_ID } from "@/lib/domain/ids";
import { LIMITS } from "@/lib/domain/limits";
import { nextProbe } from "@/lib/domain/outage";
import { noticeBody, postNotice } from "@/lib/engine/cards/post";
import { lockThread } from "@/lib/engine/lock";
import { type Claim, fence } from "@/lib/engine/runs/fence";
import { delayRun } from "@/lib/engine/runs/park";
import type { Words } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";

export interface ProviderFault {
  /** That of the run's main model. */
  provider: string;
  /** The main model, and the fallback if that failed too. */
  models: string[];
  cause: Words;
  retryAfterMs: number | null;
}

/** Whether a chat turn waits for this run's result, directly or through other subagents. */
export async function isAwaitedByChat(tx: Tx, run: RunRow): Promise<boolean> {
  if (!run.parentCallId) return false;
  const call = await tx.toolCall.findUnique({ where: { id: run.parentCallId }, select: { runId: true } });
  const parent = call && (await tx.run.findUnique({ where: { id: call.runId }, include: { thread: true } }));
  if (!parent) return false;
  return parent.thread.kind === "conversation" || isAwaitedByChat(tx, parent);
}

/** Frees the slot until the provider is back. The first run to wait opens the outage, with its card. */
export async function waitOutOutage(tx: Tx, claim: Claim, thread: ThreadRow, fault: ProviderFault): Promise<void> {
  const { provider, cause } = fault;
  // Outages open and end under the Inbox's lock, so each gets one card and no run waits for one that has ended.
  const inbox = await lockThread(tx, INBOX_ID);
  await markLate(tx, thread);
  const run = await fence(tx, claim);
  const now = tx.clock.now();
  const outage = await tx.outage.findUnique({ where: { provider } });
  const why = words("engine.outage.waiting", { provider, cause });
  const delay = { why, fallback: false, idle: true, waitsFor: provider, waitingSince: run.waitingSince ?? now };
  if (thread.scheduleId) await unqueue(tx, thread.scheduleId);

  // The provider has answered others since this run began to wait, so the fault may be the request's own: no new card.
  if (!outage && run.waitingSince) {
    const until = nextProbe(run.waitingSince, now, fault.retryAfterMs);
    return delayRun(tx, claim, { ...delay, until, retries: LIMITS.providerRetries });
  }
  await delayRun(tx, claim, { ...delay, until: null, retries: 0 });
  const probeAt = nextProbe(outage?.since ?? now, now, fault.retryAfterMs);
  const models = [...new Set([...(outage?.models ?? []), ...fault.models])];
  if (outage) {
    // Otherwise runs that keep arriving would put off the probe for ever.
    const asked = fault.retryAfterMs !== null && probeAt > outage.probeAt;
    const data = { ...(asked && { probeAt }), ...(models.length > outage.models.length && { models }) };
    if (Object.keys(data).length > 0) await tx.outage.update({ where: { provider }, data });
    return;
  }
  await tx.outage.create({ data: { provider, models, since: now, probeAt } });
  await postOutageCard(
    tx,
    inbox,
    provider,
    words("engine.outage.down", { provider, hours: LIMITS.outageHours, cause }),
  );
}

export function postOutageCard(tx: Tx, inbox: ThreadRow, provider: string, body: Words): Promise<void> {
  return postNotice(tx, inbox, { kind: "system", label: provider, ...noticeBody(body) });
}

async function markLate(tx: Tx, { id, rootId }: ThreadRow): Promise<void> {
  const ids = [rootId ?? id, id];
  await tx.thread.updateMany({ where: { id: { in: ids }, late: false }, data: { late: true, rev: { increment: 1 } } });
  await tx.firing.updateMany({ where: { taskId: { in: ids }, late: false }, data: { late: true } });
}

/** A due time that is queued behind the run can now take its place, so the scheduler must look at it again. */
async function unqueue(tx: Tx, scheduleId: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Schedule" SET "rev" = "rev" + 1, "nextCheckAt" = coalesce("nextCheckAt", "nextFireAt") WHERE "id" = ${scheduleId}`;
}
