import type { ScheduleRow, Tx } from "@/lib/db/client";
import { type FiringPlan, withoutRun } from "@/lib/domain/firing-plan";
import { lockSchedule } from "@/lib/engine/lock";
import { type Advance, advanceSchedules } from "./advance";

/** A look that outlasts this renews it; after a crash it lapses, and another worker looks. */
export const WATCH_LEASE_MS = 8000;

export async function leaseWatch(tx: Tx, watches: ScheduleRow[]): Promise<void> {
  await tx.schedule.updateMany({
    where: { OR: watches.map(({ id, nextFireAt }) => ({ id, nextFireAt })), attendAt: { not: null } },
    data: { attendAt: new Date(tx.clock.now().getTime() + WATCH_LEASE_MS) },
  });
}

/** It names its target, so that a baseline lapses when the watch is pointed elsewhere. */
interface Sighting {
  target: string;
  value: string;
}

function targetOf(schedule: ScheduleRow): string {
  return JSON.stringify([schedule.watchUrl, schedule.watchCommand, schedule.watchUnsandboxed]);
}

export function baselineOf(schedule: ScheduleRow): string | null {
  const baseline = schedule.baseline ? (JSON.parse(schedule.baseline) as Sighting) : null;
  return baseline?.target === targetOf(schedule) ? baseline.value : null;
}

/** `news` is null when nothing changed, as on a first look. */
export type Look = { value: string; news: string | null } | "unapproved";

function advanceFor(schedule: ScheduleRow, plan: FiringPlan, look: Look): Advance {
  if (look === "unapproved") return { schedule, plan: withoutRun(plan, "unapproved") };
  const sighting = JSON.stringify({ target: targetOf(schedule), value: look.value } satisfies Sighting);
  if (look.news !== null) return { schedule, plan, news: look.news, sighting };
  const first = baselineOf(schedule) === null;
  return { schedule, plan: withoutRun(plan, "unchanged"), baseline: first ? sighting : undefined };
}

export async function fireAfterCheck(tx: Tx, held: ScheduleRow, plan: FiringPlan, look: Look): Promise<void> {
  const schedule = await lockSchedule(tx, held.id);
  // Another worker, or an edit, has dealt with this due time meanwhile.
  if (!schedule || schedule.nextFireAt?.getTime() !== held.nextFireAt?.getTime()) return;
  if (targetOf(schedule) === targetOf(held) && schedule.baseline === held.baseline) {
    await advanceSchedules(tx, [advanceFor(schedule, plan, look)], tx.clock.now());
  } else {
    await tx.schedule.updateMany({ where: { id: held.id }, data: { attendAt: held.nextFireAt } });
  }
}
