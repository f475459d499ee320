import type { Task } from "@/lib/domain/wire/task";
import { bell, visit } from "./chat-page";
import { call, expect, steps, test } from "./fixtures";

test("Insights and the bell's Unread count what their lists hold", async ({ page, api, app, model }) => {
  model.on("Install it", steps(call("bash", { command: "true", unsandboxed: true }), "Done."));
  const task = await app.ended(await app.task("Count the files"));
  await app.ended(await api.post<Task>(`/tasks/${task.id}/messages`, { text: "Thanks" }));
  await app.task("Install it");
  await app.cards(3);
  await api.post("/notifications/read", { all: true });

  await visit(page, "/insights");
  const row = page.getByRole("row", { name: /^general/ });
  // One task, in two runs.
  await expect(row).toHaveAccessibleName(/^general \S+ 1 2 /);
  await row.getByRole("link").click();
  await expect(page.getByRole("main").getByText("1 task", { exact: true })).toBeVisible();

  await bell(page).click();
  const cards = page.getByRole("dialog").getByRole("article");
  await expect(cards).toHaveCount(3);
  await page.getByRole("radio", { name: "Unread" }).click();
  await expect(cards).toHaveCount(0);
});
