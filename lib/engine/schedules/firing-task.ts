import type { ScheduleRow } from "@/lib/db/client";
import { ACTIONS } from "@/lib/domain/actions";
import { firingContext } from "@/lib/domain/notice-text";
import type { Origin } from "@/lib/domain/wire/task";
import type { NewTask } from "@/lib/engine/runs/start";

export interface Occasion {
  origin: Extract<Origin, "schedule" | "manual" | "trigger">;
  scheduledFor: Date;
  late: boolean;
  /** What a watch found changed, or what a trigger sent. */
  news?: string;
  observedValue?: string;
}

/** A firing starts afresh each time, so the hundredth prompt is no larger than the second. */
export function firingTask(schedule: ScheduleRow, { news, ...occasion }: Occasion): NewTask {
  const { conversationId, tz, action, subagentType, model, maxSteps, tokenBudget } = schedule;
  return {
    ...{ conversationId, tz, action, subagentType, model, maxSteps, tokenBudget },
    ...occasion,
    scheduleId: schedule.id,
    title: schedule.name,
    prompt: schedule.message,
    context: ACTIONS[action].callsModel ? firingContext(schedule, occasion, news) : news,
    run: { wakes: schedule.wake },
  };
}
