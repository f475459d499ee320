import { type Db, transaction, type Tx } from "@/lib/db/client";
import { INBOX_ID } from "@/lib/domain/ids";
import { ruleProblem } from "@/lib/domain/rule/damage";
import { explains } from "@/lib/domain/rule/rewind";
import { ruleOf } from "@/lib/domain/rule/rule";
import { noticeBody, postNotice } from "@/lib/engine/cards/post";
import { lockSchedule, lockThread } from "@/lib/engine/lock";
import { config } from "@/lib/host/config";
import { listOf } from "@/lib/i18n/list";
import { words } from "@/lib/i18n/words";
import { rewindSchedule } from "./rewind-schedule";
import { rewindStamps } from "./rewind-stamps";

/** Machines' clocks may differ by this much without anything being called wrong. */
export const CLOCK_SLACK_MS = 20_000;
/** A clock that shows an earlier time has been reset, as by a flat battery. The stored times are then the right ones. */
const EARLIEST = new Date("2026-01-01T00:00:00Z");
/** Corrections this close together share a card, since several workers' clocks are rarely mended in the same instant. */
const ONE_CARD_MS = 600_000;
const CARD_KEY = "clock set back";
const NAMES_SHOWN = 10;

/** Schedules with a next time that their rule can't explain, or with history in the future. */
async function findAhead(tx: Tx, horizon: Date): Promise<string[]> {
  const later = await tx.schedule.findMany({
    where: { nextFireAt: { gt: horizon } },
    omit: { baseline: true, lastResult: true },
  });
  const unexplained = later.filter(
    (row) => row.nextFireAt && !ruleProblem(row) && !explains(ruleOf(row), row.nextFireAt, horizon, config().tz),
  );
  const dated = await tx.$queryRaw<{ id: string }[]>`
    SELECT s."id" FROM "Schedule" s WHERE ${horizon} < (
      SELECT max("until") FROM (
        SELECT "until" FROM "Firing" WHERE "scheduleId" = s."id" ORDER BY "scheduledFor" DESC, "id" DESC LIMIT 20) latest)`;
  return [...new Set([...unexplained, ...dated].map(({ id }) => id))].toSorted();
}

/** Mends what a clock that was ahead has left behind, and says so once. It goes by the rows, so a restart hides nothing. */
export async function correctClock(db: Db): Promise<void> {
  const now = db.clock.now();
  if (now < EARLIEST) return;
  const horizon = new Date(now.getTime() + CLOCK_SLACK_MS);
  const ids = await findAhead(db, horizon);
  if (ids.length > 0) await transaction(db, (tx) => rewindSchedules(tx, ids));
  await rewindStamps(db, now, horizon);
}

async function rewindSchedules(tx: Tx, ids: string[]): Promise<void> {
  // Every worker notices the correction. The first to get this lock mends all, and the others find nothing left.
  const inbox = await lockThread(tx, INBOX_ID);
  let count = 0;
  const early: string[] = [];
  for (const id of ids) {
    const schedule = await lockSchedule(tx, id);
    if (!schedule || ruleProblem(schedule)) continue;
    const { moved, ranEarly } = await rewindSchedule(tx, schedule, tx.clock.now());
    if (moved) count++;
    if (ranEarly) early.push(schedule.name);
  }
  if (count === 0 && early.length === 0) return;

  const last = await tx.inboxItem.findUnique({ where: { dedupeKey: CARD_KEY } });
  if (last && Math.abs(tx.clock.now().getTime() - last.createdAt.getTime()) < ONE_CARD_MS) return;
  if (last) await tx.inboxItem.update({ where: { id: last.id }, data: { dedupeKey: null } });
  const setBack = words("engine.clock.setBack", { count });
  const more = early.length > NAMES_SHOWN ? [words("engine.clock.more", { count: early.length - NAMES_SHOWN })] : [];
  const names = listOf([...early.toSorted().slice(0, NAMES_SHOWN), ...more]);
  const body = early.length > 0 ? words("engine.clock.ranEarly", { setBack, names }) : setBack;
  await postNotice(tx, inbox, { kind: "system", dedupeKey: CARD_KEY, ...noticeBody(body) });
}
