import type { Schedule } from "@/lib/domain/wire/schedule";
import { messages, say, visit } from "./chat-page";
import { call, expect, steps, test } from "./fixtures";

test("REST refuses what it doesn't know, and takes back what it returned", async ({ api, app }) => {
  const refusal = async (path: string, body?: object) => {
    const response = await api.fetch(`/api/v1${path}`, body && { method: "POST", body: JSON.stringify(body) });
    return { status: response.status, ...(await response.json()).error };
  };
  expect(await refusal("/tasks", { task_description: "Go", workspace: "/" })).toMatchObject({
    status: 400,
    field: "workspace",
  });
  expect((await refusal("/tasks?staus=failed")).message).toContain('"staus" (nearest: status)');
  expect(await refusal("/tasks?status=failed&status=running")).toMatchObject({ status: 400, field: "status" });
  expect((await api.fetch("/api/health?probe=1")).status).not.toBe(400);

  const read = await api.post<Schedule>("/schedules", { name: "Job", message: "Do it", every_seconds: 3600 });
  expect(await refusal(`/schedules/${read.id}/run`, { max_steps: 5 })).toMatchObject({
    status: 400,
    field: "max_steps",
  });
  expect(await api.patch(`/schedules/${read.id}`, { ...read, name: "Renamed" })).toMatchObject({
    name: "Renamed",
    next_run_at: read.next_run_at,
  });
  expect((await api.post<Schedule>("/schedules", read)).id).not.toBe(read.id);
  expect(await api.post("/schedules/preview", read)).toMatchObject({ description: read.description });

  const task = await app.ended(await app.task("Go"));
  await app.ended(await api.post<{ id: string }>("/tasks", { ...task, task_description: "Again" }));
  const settings = await api.get<object>("/settings");
  expect(await api.patch("/settings", settings)).toEqual(settings);
  const chat = await api.post<{ id: string }>("/conversations", { title: "Plans" });
  const shown = await api.get<object>(`/conversations/${chat.id}`);
  expect(await api.patch(`/conversations/${chat.id}`, { ...shown, title: "Trips" })).toMatchObject({ title: "Trips" });
});

test("a deletion is undone from its receipt after a reload, from the list, and from its toast", async ({
  page,
  api,
  model,
}) => {
  const { id, next_run_at } = await api.post<Schedule>("/schedules", {
    name: "Morning brief",
    message: "Brief me",
    when: "daily at 9am",
  });
  model.script(steps(call("delete_cron", { cron_id: "Morning brief" }), "It is off."));
  await visit(page, "/");
  await say(page, "Switch the brief off");
  await expect(messages(page)).toContainText("It is off.");
  await page.reload();
  const receipt = page.getByRole("article", { name: "Morning brief" });
  await receipt.getByRole("button", { name: "Undo" }).dblclick({ delay: 150 });
  await expect(receipt.getByRole("switch")).toBeChecked();
  expect(await api.get(`/schedules/${id}`)).toMatchObject({ enabled: true, next_run_at });

  await api.delete(`/schedules/${id}`);
  await page.goto("/schedules");
  await page.getByLabel("Show").selectOption("Deleted");
  const restore = page.getByRole("row", { name: "Morning brief" }).getByRole("button", { name: "Restore" });
  await restore.click();
  await expect(page.getByText("Nothing was deleted in the last 30 days")).toBeVisible();

  await page.goto(`/schedules/${id}`);
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await expect(page).toHaveURL("/schedules");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("row", { name: "Morning brief" }).getByRole("switch")).toBeChecked();
});
