import pLimit from "p-limit";
import { type Db, type ScheduleRow, transaction } from "@/lib/db/client";
import { isOutage } from "@/lib/db/errors";
import { LIMITS } from "@/lib/domain/limits";
import type { Settings } from "@/lib/domain/settings";
import { askAboutWatch } from "@/lib/engine/approvals/ask";
import { lockReader, lockSchedule } from "@/lib/engine/lock";
import type { DueWatch } from "@/lib/engine/schedules/fire-due";
import { baselineOf, fireAfterCheck, leaseWatch, type Look, WATCH_LEASE_MS } from "@/lib/engine/schedules/watch";
import { log } from "@/lib/host/log";
import { sandboxWorks } from "@/worker/tools/sandbox";
import { describeChange } from "./change";
import { look } from "./look";

const inTurn = pLimit(LIMITS.looksAtOnce);

async function ask(db: Db, { id, conversationId }: ScheduleRow, settings: Settings): Promise<void> {
  await transaction(db, async (tx) => {
    const conversation = await lockReader(tx, conversationId);
    const schedule = await lockSchedule(tx, id);
    if (schedule?.state === "active") await askAboutWatch(tx, conversation, schedule, settings.approvalTimeoutSeconds);
  });
}

async function takeLook(db: Db, schedule: ScheduleRow, settings: Settings, signal: AbortSignal): Promise<Look> {
  const unsandboxed = schedule.watchCommand !== null && (schedule.watchUnsandboxed || !(await sandboxWorks()));
  if (unsandboxed && !schedule.watchApproved) {
    await ask(db, schedule, settings);
    return "unapproved";
  }
  const value = await look({ ...schedule, unsandboxed }, settings, signal);
  const baseline = baselineOf(schedule);
  return { value, news: baseline === null || baseline === value ? null : describeChange(baseline, value) };
}

/** Looks, then fires if something changed. Never rejects: a look that fails is made again when its hold lapses. */
export async function checkWatch(
  db: Db,
  { schedule, plan }: DueWatch,
  settings: Settings,
  signal: AbortSignal,
): Promise<void> {
  const report = (error: unknown): void =>
    log[signal.aborted || isOutage(error) ? "debug" : "error"](
      { err: error, schedule: schedule.id },
      "a watch could not look",
    );
  const renewal = setInterval(() => leaseWatch(db, [schedule]).catch(report), WATCH_LEASE_MS / 3);
  try {
    const seen = await inTurn(() => takeLook(db, schedule, settings, signal));
    signal.throwIfAborted();
    await transaction(db, (tx) => fireAfterCheck(tx, schedule, plan, seen));
  } catch (error) {
    report(error);
  } finally {
    clearInterval(renewal);
  }
}
