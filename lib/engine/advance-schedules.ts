import type { ScheduleRow, Tx } from "@/lib/db/client";
import type { FiringPlan, Passed } from "@/lib/domain/firing-plan";
import { newId } from "@/lib/domain/ids";
import { firingTask, type Occasion } from "./firing-task";
import { startTasks } from "./start-run";

export interface Advance extends Pick<Occasion, "news" | "sighting"> {
  schedule: ScheduleRow;
  plan: FiringPlan;
  baseline?: string;
}

/** Repeats of one outcome share a row, so that a watch's year of "unchanged" stays one line. */
async function recordPassed(tx: Tx, scheduleId: string, passed: Passed): Promise<void> {
  const last = await tx.firing.findFirst({
    where: { scheduleId },
    orderBy: [{ scheduledFor: "desc" }, { id: "desc" }],
  });
  if (last?.outcome === passed.outcome && last.cause === "clock") {
    await tx.firing.update({
      where: { id: last.id },
      data: { until: passed.until, count: { increment: passed.count } },
    });
  } else {
    await tx.firing.createMany({ data: { ...passed, id: newId(), scheduleId } });
  }
}

/** Carries out the plans of locked schedules: the task, the history and the next time are one commit. */
export async function advanceSchedules(tx: Tx, advances: Advance[], now: Date): Promise<void> {
  for (const { schedule, plan, baseline } of advances) {
    for (const passed of plan.passed) await recordPassed(tx, schedule.id, passed);
    await tx.schedule.updateMany({
      where: { id: schedule.id },
      data: {
        rev: { increment: 1 },
        nextFireAt: plan.nextFireAt,
        attendAt: plan.queued ? null : plan.nextFireAt,
        queued: plan.queued,
        baseline,
        doneAt: plan.nextFireAt ? null : now,
        ...(plan.run && { lastRunAt: now, lastStatus: "running" }),
      },
    });
  }

  const runs = advances.flatMap(({ plan, ...advance }) => (plan.run ? [{ ...advance, ...plan.run }] : []));
  if (runs.length === 0) return;
  const taskIds = await startTasks(
    tx,
    runs.map(({ schedule, scheduledFor, late, news, sighting }) => ({
      ...firingTask(schedule, { origin: "schedule", scheduledFor, late, news, sighting }),
      createdAt: now,
    })),
  );
  await tx.firing.createMany({
    data: runs.map(({ schedule, scheduledFor, late }, at) => ({
      id: newId(),
      scheduleId: schedule.id,
      scheduledFor,
      until: scheduledFor,
      outcome: "ran",
      late,
      taskId: taskIds[at],
    })),
  });
}
