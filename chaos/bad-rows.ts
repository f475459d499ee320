import type { Card } from "@/lib/domain/wire/card";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Api } from "@/tests/support/api";
import type { ProcessApp } from "@/tests/support/process-app";

/** Damages a due schedule and the `search` setting by SQL, and returns the schedule's id. Both stay so throughout. */
export async function damageRows({ db }: ProcessApp, api: Api): Promise<string> {
  const { id } = await api.post<Schedule>("/schedules", { name: "Damaged", message: "Never", cron_expr: "0 9 1 1 *" });
  const now = new Date();
  await db.$transaction([
    db.schedule.update({ where: { id }, data: { cronExpr: "0 9 1", nextFireAt: now, nextCheckAt: now } }),
    db.setting.create({ data: { key: "search", value: '{"kind":"sear' } }),
  ]);
  return id;
}

export async function judgeBadRows(api: Api, id: string, cards: Card[]): Promise<string[]> {
  const schedule = (await api.all<Schedule>("/schedules")).find((listed) => listed.id === id);
  const ofSchedule = cards.filter((card) => card.schedule_id === id).length;
  const ofSetting = cards.filter((card) => card.kind === "system" && card.body.includes("Web search")).length;
  return [
    schedule?.paused_reason !== "damaged" && "bad row: the damaged schedule isn't listed as such",
    ofSchedule !== 1 && `bad row: the damaged schedule has ${ofSchedule} cards`,
    ofSetting !== 1 && `bad row: the damaged setting has ${ofSetting} cards`,
  ].filter((problem) => problem !== false);
}
