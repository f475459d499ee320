import type { ScheduleRow, Tx } from "@/lib/db/client";
import { recordPassed } from "./advance-schedules";
import { pausing } from "./change-schedule";
import { lockReader } from "./lock";
import { postNotice } from "./post-notice";

/** For a locked schedule that was stored under a newer Node. Left due, it would fail every batch that it falls into. */
export async function pauseForUnknownZone(tx: Tx, schedule: ScheduleRow, now: Date): Promise<void> {
  const { id, name, tz, conversationId } = schedule;
  const due = schedule.nextFireAt ?? now;
  await recordPassed(tx, id, { outcome: "missed", scheduledFor: due, until: due, count: 1 });
  await postNotice(tx, await lockReader(tx, conversationId), {
    kind: "system",
    label: name,
    body: `Paused: this server doesn't know the time zone ${tz}. Update Node.js or choose another zone, then turn it on again.`,
    bodyZh: `已暂停：此服务器不认识时区 ${tz}。请升级 Node.js 或改用其他时区，然后重新启用。`,
    scheduleId: id,
  });
  await tx.schedule.updateMany({ where: { id }, data: pausing("unknown_zone") });
}
