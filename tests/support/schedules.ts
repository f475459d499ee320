import { createSchedule } from "@/lib/commands/schedules";
import { listFirings } from "@/lib/queries/firings";
import type { App } from "./app";

export const HOUR = 3_600_000;

/** Hourly unless told otherwise, so that only `makeDue` fires it. */
export function schedule(app: App, options: object = {}) {
  return app.run(createSchedule, { name: "Job", message: "Do the job", every_seconds: 3600, ...options });
}

/** Brings the due time forward, and waits until the scheduler has dealt with it. */
export async function makeDue(app: App, { id }: { id: string }, at = app.db.clock.now()) {
  await app.db.schedule.update({ where: { id }, data: { nextFireAt: at, nextCheckAt: at } });
  await app.until(() =>
    app.db.schedule.findFirst({
      where: { id, OR: [{ nextFireAt: { not: at } }, { nextFireAt: null }, { queued: true }] },
    }),
  );
}

export async function fireAndWait(app: App, target: { id: string }) {
  await makeDue(app, target);
  await app.idle();
}

/** Oldest first, as "outcome" or "outcome×count". */
export async function history(app: App, { id }: { id: string }) {
  const { items } = await listFirings(app.db, id, { limit: 500 });
  return items.reverse().map(({ outcome, count }) => (count > 1 ? `${outcome}×${count}` : outcome));
}
