import { type Action, ACTIONS } from "./actions";
import { LIMITS } from "./limits";
import { dueTimes } from "./rule/fire-times";
import { type RuleColumns, ruleOf } from "./rule/rule";
import type { FiringOutcome, Schedule } from "./wire/schedule";

/** Due times that start no task. */
export interface SkippedFirings {
  outcome: Exclude<FiringOutcome, "ran">;
  scheduledFor: Date;
  until: Date;
  count: number;
}

/** Accounts for every time that is due. At most one of them runs, so downtime never ends in a burst. */
export interface FiringPlan {
  skipped: SkippedFirings[];
  run: { scheduledFor: Date; late: boolean } | null;
  nextFireAt: Date | null;
  /** `nextFireAt` waits for the previous task to end. */
  queued: boolean;
  /** The rule has no more times. */
  done: boolean;
}

interface DueSchedule extends RuleColumns {
  nextFireAt: Date | null;
  action: Action;
  missed: Schedule["missed"];
  overlap: Schedule["overlap"];
  queued: boolean;
}

interface Situation {
  now: Date;
  /** Whether an earlier task of the schedule is still live. */
  busy: boolean;
  /** Set while a daily cap is reached. */
  cappedUntil: Date | null;
}

export function planFiring(schedule: DueSchedule, { now, busy, cappedUntil }: Situation): FiringPlan {
  const action = ACTIONS[schedule.action];
  const first = schedule.nextFireAt ?? now;
  const rule = ruleOf(schedule);
  const due = dueTimes(rule, first, now);
  const behind = now.getTime() - first.getTime() > LIMITS.lateAfterMs;
  const skipAll = (outcome: SkippedFirings["outcome"], nextFireAt = due.next): FiringPlan => ({
    skipped: [{ outcome, scheduledFor: first, until: due.last, count: due.count }],
    run: null,
    nextFireAt,
    queued: false,
    done: nextFireAt === null,
  });

  if (behind && schedule.missed === "skip" && !schedule.queued) return skipAll("missed");
  // A one-shot has no later time to fall back on, and a task in the front lane is over as soon as it is picked up.
  if (busy && (schedule.overlap === "queue" || due.next === null || action.lane === "front")) {
    return { skipped: [], run: null, nextFireAt: first, queued: true, done: false };
  }
  if (busy) return skipAll(behind ? "missed" : "overlap");
  if (cappedUntil && action.callsModel) return skipAll("capped", due.next ?? cappedUntil);

  const outcome = schedule.queued ? "overlap" : "missed";
  return {
    skipped: due.beforeLast ? [{ outcome, scheduledFor: first, until: due.beforeLast, count: due.count - 1 }] : [],
    run: { scheduledFor: due.last, late: behind || due.count > 1 },
    nextFireAt: due.next,
    queued: false,
    done: due.next === null,
  };
}

/** The plan for a watch whose check gives no cause to run. */
export function withoutRun(plan: FiringPlan, outcome: SkippedFirings["outcome"]): FiringPlan {
  if (!plan.run) return plan;
  const { scheduledFor } = plan.run;
  return { ...plan, run: null, skipped: [...plan.skipped, { outcome, scheduledFor, until: scheduledFor, count: 1 }] };
}
