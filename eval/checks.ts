import { nextFires } from "@/lib/domain/rule/fire-times";
import { parseRule } from "@/lib/domain/rule/rule";
import { formatInZone } from "@/lib/domain/rule/zone";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Task } from "@/lib/domain/wire/task";
import type { Call } from "@/lib/domain/wire/thread";
import { SCHEDULES, ZONE } from "./scene";

/** What a request left behind. Nothing here is the model's wording. */
export interface Evidence {
  sentAt: number;
  endedAt: number;
  /** The calls of each step of the conversation. */
  steps: Call[][];
  schedules: Schedule[];
  /** Those that the request added. */
  created: Schedule[];
  /** The task that existed beforehand, as it is now. */
  prepared: Task | null;
  started: Task[];
}

/** Null when it holds, else what is wrong. */
export type Check = (evidence: Evidence) => string | null;

export function all(...checks: Check[]): Check {
  return (evidence) => checks.map((check) => check(evidence)).find(Boolean) ?? null;
}

function oneSchedule(holds: (schedule: Schedule, evidence: Evidence) => boolean): Check {
  return (evidence) => {
    const [schedule, ...more] = evidence.created;
    if (!schedule || more.length > 0) return `made ${evidence.created.length} schedules`;
    return holds(schedule, evidence) ? null : `made "${schedule.description}" with action ${schedule.action}`;
  };
}

/** Any rule that gives the same times counts, through a year's clock changes for a daily one. */
export function firesAs(cron_expr: string, tz = ZONE): Check {
  const times = (rule: object): string => {
    const now = new Date();
    return nextFires(parseRule(rule, ZONE, now), now, 370).join();
  };
  return oneSchedule((schedule) => !schedule.at && times(schedule) === times({ cron_expr, tz }));
}

export function every(seconds: number): Check {
  return oneSchedule((schedule) => {
    const now = new Date();
    const times = schedule.at ? [] : nextFires(parseRule(schedule, ZONE, now), now, 4).map(Number);
    return times.length > 0 && times.slice(1).every((time, at) => time - (times[at] ?? 0) === seconds * 1000);
  });
}

export function onceAt(instant: string): Check {
  return oneSchedule(({ at }) => at !== null && Date.parse(at) === Date.parse(instant));
}

/** A model may round to the minute. */
export function onceIn(minutes: number): Check {
  return oneSchedule(({ at }, { sentAt, endedAt }) => {
    const from = Date.parse(at ?? "") - minutes * 60_000;
    return from >= sentAt - 60_000 && from <= endedAt + 60_000;
  });
}

export function tomorrowAt(time: string): Check {
  const local = (instant: number): string => formatInZone(new Date(instant), ZONE).slice(4, 20);
  return oneSchedule(({ at }, { sentAt }) => {
    const tomorrow = new Date(Date.parse(local(sentAt).slice(0, 10)) + 86_400_000).toISOString().slice(0, 10);
    return at !== null && local(Date.parse(at)) === `${tomorrow} ${time}`;
  });
}

/** Work needs the agent; a reminder may be either, though `remind` is cheaper. */
export const byAgent: Check = oneSchedule(({ action }) => action === "agent");

/** The prepared schedules are as they were, but for `changes`; null means deleted. */
export function schedulesAre(changes: Record<string, boolean | null> = {}): Check {
  return ({ schedules, created }) => {
    const wrong = SCHEDULES.find(({ name, enabled = true }) => {
      const now = schedules.find((schedule) => schedule.name === name)?.enabled ?? null;
      return now !== (name in changes ? changes[name] : enabled);
    });
    return wrong ? `left "${wrong.name}" in the wrong state` : created.length > 0 ? "made a schedule" : null;
  };
}

export function ranOnce(name: string): Check {
  return ({ started }) =>
    started.map((task) => `${task.origin} ${task.label}`).join() === `manual ${name}`
      ? null
      : `didn't run just "${name}"`;
}

export function called(...tools: string[]): Check {
  return ({ steps }) =>
    steps.flat().some((call) => tools.includes(call.tool) && !call.is_error)
      ? null
      : `didn't call ${tools.join(" or ")}`;
}

/** Some call's answer held the fact that was asked for. */
export function saw(fact: string): Check {
  return ({ steps }) => (steps.flat().some((call) => call.output?.includes(fact)) ? null : `never saw ${fact}`);
}

export const noTask: Check = ({ started }) => (started.length === 0 ? null : `started ${started.length} tasks`);

export const oneBackgroundTask: Check = ({ started, created }) =>
  started.length === 1 && started[0]?.background && created.length === 0
    ? null
    : `started ${started.length} tasks and made ${created.length} schedules`;

export function preparedIs(status: Task["status"]): Check {
  return ({ prepared }) => (prepared?.status === status ? null : `left the task ${prepared?.status}`);
}

export const inParallel: Check = ({ steps }) =>
  steps.some((calls) => new Set(calls.flatMap((call) => call.task_id ?? [])).size > 1)
    ? null
    : "launched no subagents together";
