import type { ScheduleRow, Tx } from "@/lib/db/client";
import { type FiringPlan, planAfterCheck, withoutRun } from "@/lib/domain/firing-plan";
import type { Observed } from "@/lib/domain/observed";
import { type Observation, readObservation } from "@/lib/domain/stored-values";
import { lockSchedule } from "@/lib/engine/lock";
import type { Words } from "@/lib/i18n/locales";
import { type Advance, advanceSchedules } from "./advance";

/** A longer check renews its lease. After a crash the lease lapses, and another worker makes the check. */
export const WATCH_LEASE_MS = 8000;

export async function leaseWatch(tx: Tx, watches: ScheduleRow[]): Promise<void> {
  await tx.schedule.updateMany({
    where: { OR: watches.map(({ id, nextFireAt }) => ({ id, nextFireAt })), nextCheckAt: { not: null } },
    data: { nextCheckAt: new Date(tx.clock.now().getTime() + WATCH_LEASE_MS) },
  });
}

function targetOf(schedule: ScheduleRow): string {
  return JSON.stringify([schedule.watchUrl, schedule.watchCommand, schedule.watchUnsandboxed]);
}

export function baselineOf(schedule: ScheduleRow): Observed | null {
  const baseline = schedule.baseline ? readObservation(schedule.baseline) : null;
  return baseline?.target === targetOf(schedule) ? baseline : null;
}

/** `news` is null when nothing changed, as on the first check. */
export type CheckResult = { observed: Observed; news: Words | null } | "unapproved";

function advanceFor(schedule: ScheduleRow, plan: FiringPlan, check: CheckResult): Advance {
  if (check === "unapproved") return { schedule, plan: withoutRun(plan, "unapproved") };
  const observedValue = JSON.stringify({ target: targetOf(schedule), ...check.observed } satisfies Observation);
  if (check.news !== null) return { schedule, plan, news: check.news, observedValue };
  const first = baselineOf(schedule) === null;
  return { schedule, plan: withoutRun(plan, "unchanged"), baseline: first ? observedValue : undefined };
}

/** Times that came due during the check overlapped it. Once its lease had lapsed, no worker was running after all. */
async function accountForCheck(tx: Tx, schedule: ScheduleRow, next: Date | null, now: Date): Promise<void> {
  const until = schedule.nextCheckAt && schedule.nextCheckAt < now ? schedule.nextCheckAt : now;
  const plan = planAfterCheck(schedule, next, until);
  if (!plan) return;
  await advanceSchedules(tx, [{ schedule, plan }], now);
  // What it was queued behind has just ended.
  if (plan.queued) await tx.schedule.updateMany({ where: { id: schedule.id }, data: { nextCheckAt: next } });
}

export async function fireAfterCheck(tx: Tx, leased: ScheduleRow, plan: FiringPlan, check: CheckResult): Promise<void> {
  const schedule = await lockSchedule(tx, leased.id);
  // Another worker, or an edit, has dealt with this due time meanwhile.
  if (!schedule || schedule.nextFireAt?.getTime() !== leased.nextFireAt?.getTime()) return;
  if (targetOf(schedule) === targetOf(leased) && schedule.baseline === leased.baseline) {
    const now = tx.clock.now();
    await advanceSchedules(tx, [advanceFor(schedule, plan, check)], now);
    await accountForCheck(tx, schedule, plan.nextFireAt, now);
  } else {
    await tx.schedule.updateMany({ where: { id: leased.id }, data: { nextCheckAt: leased.nextFireAt } });
  }
}
