import type { Card } from "@/lib/domain/wire/card";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Task } from "@/lib/domain/wire/task";
import { expect, test } from "./fixtures";

test("damaged schedules and settings are shown as such, and are mended or deleted on their pages", async ({
  page,
  api,
  app,
}) => {
  const add = (name: string) => api.post<Schedule>("/schedules", { name, message: "Brief me", cron_expr: "0 9 * * *" });
  const [cron, zone] = [await add("Morning brief"), await add("Far away")];
  await app.db.schedule.update({ where: { id: cron.id }, data: { cronExpr: "0 9 *" } });
  await app.db.schedule.update({ where: { id: zone.id }, data: { tz: "Mars/Olympus" } });
  await app.db.setting.create({ data: { key: "dailyUsd", value: "" } });
  await app.cards(3);

  await page.goto("/c/inbox000");
  await expect(page.getByRole("article", { name: /Morning brief/ })).toContainText("This schedule is damaged");
  await page.goto("/schedules");
  await expect(page.getByRole("row", { name: /Damaged/ })).toHaveCount(2);

  await page.goto(`/schedules/${cron.id}`);
  await expect(page.getByText("It is damaged")).toContainText("0 9 *");
  await expect(page.getByText("cron_expr")).toHaveCount(0);
  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Cron expression").fill("0 9 * * *");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("can be read again. Switch it on.")).toBeVisible();
  await page.getByRole("switch").click();
  await expect(page.getByText("can be read again")).toBeHidden();

  await page.goto(`/schedules/${zone.id}`);
  await page.getByRole("button", { name: "Edit" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Mars/Olympus");
  expect(await api.delete(`/schedules/${zone.id}`)).toMatchObject({ deleted: true });

  await page.goto("/settings");
  await expect(page.getByText("“Dollars a day” is damaged")).toBeVisible();
  await expect(page.getByText("counts as 0 because a setting is damaged")).toBeVisible();
  await page.getByRole("button", { name: "Reset to default" }).click();
  await expect(page.getByText("is damaged in the database")).toBeHidden();
  expect(await api.get("/settings")).toMatchObject({ damaged: [], daily_usd: null });
});

test("a very long result is cut on its card, which leads to all of it", async ({ page, api, app, model }) => {
  model.script(`${"word ".repeat(4200)}FINIS`);
  const task = await app.ended(await api.post<Task>("/tasks", { task_description: "Write a lot" }));
  const [card] = await api.all<Card>("/notifications");
  expect(card.body).not.toContain("FINIS");
  expect(await (await api.fetch(card.whole_body_at!)).json()).toMatchObject({ body: task.result });

  await page.goto("/c/inbox000");
  await page.getByRole("link", { name: "Read all of it" }).click();
  await expect(page.getByText(/word FINIS/).first()).toBeVisible();
});
