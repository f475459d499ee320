import { createConversation } from "@/lib/commands/conversations";
import { call, expect, inOrder, latch, test } from "./fixtures";

test("the Inbox, an old card and a place in a list can all be found again", async ({ app, page }) => {
  await app.ended(await app.task("2*3*4 and __init__.py", { action: "remind", label: "Sums" }));
  for (let n = 1; n <= 60; n++) await app.task(`Note ${n}`, { action: "remind" });
  await app.cards(61);
  for (let n = 0; n < 50; n++) await app.run(createConversation, { title: `Chat ${n}` });

  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto("/tasks");
  await expect(page.getByRole("list", { name: "Conversations" }).getByRole("link").first()).toContainText("Inbox");
  await expect(page.getByText("61 tasks")).toBeVisible();
  await expect(page.getByRole("columnheader", { name: "Cost" })).toBeVisible();
  await page.getByRole("main").getByRole("button", { name: "Load more" }).click();
  const oldest = page.getByRole("link", { name: "Sums" });
  await oldest.click();
  await expect(page.getByRole("region", { name: "Result" })).toContainText("2*3*4 and __init__.py");
  await page.goBack();
  await expect(oldest).toBeInViewport();

  await page.getByRole("button", { name: /^Notifications/ }).click();
  const bell = page.getByRole("dialog");
  for (const shown of [40, 60, 61]) {
    await bell.getByRole("button", { name: "Load more" }).click();
    await expect(bell.getByRole("article")).toHaveCount(shown);
  }
  await bell.getByRole("link", { name: "Show in its conversation" }).last().click();
  const messages = page.getByRole("region", { name: "Messages" });
  await expect(messages.getByText("2*3*4 and __init__.py")).toBeInViewport();
  await messages.getByRole("button", { name: "Later messages" }).click();
  const later = messages.getByRole("article", { name: /Note 21$/ });
  await expect(later).toBeInViewport();
  const further = messages.getByRole("article", { name: /Note 35$/ });
  await further.getByRole("link", { name: "Open" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Note 35");
  await page.goBack();
  await expect(further).toBeInViewport();
  await page.getByRole("button", { name: "Jump to the latest" }).click();
  await expect(messages.getByRole("article", { name: /Note 60$/ })).toBeInViewport();
});

test("cancelling a parent offers to stop its subagent, and Select all takes unloaded tasks too", async ({
  app,
  model,
  page,
}) => {
  const hold = latch();
  const child = call("task", { subagent_type: "general", prompt: "Child", background: true });
  model.on("Parent", inOrder(child, { text: [hold, "x"] }));
  model.script({ text: [hold, "x"] });
  await app.set({ delegationDepth: 3 });
  const parent = await app.task("Parent");
  await page.goto(`/tasks/${parent.id}`);
  await expect(page.getByRole("region", { name: "Subagents", exact: true })).toBeVisible();
  await page.locator("header").getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("main").getByText("1 background subagent goes on working.")).toBeVisible();
  await page.locator("[data-sonner-toast]").getByRole("button", { name: "Stop them all" }).click();
  await app.idle();
  await expect(page.getByRole("button", { name: "Stop them all" })).toHaveCount(0);

  for (let n = 0; n < 55; n++) await app.task(`Job ${n}`);
  await page.goto("/tasks");
  await page.getByRole("link", { name: "Running 55" }).click();
  await expect(page.getByText("55 tasks")).toBeVisible();
  await page.getByRole("checkbox", { name: "Select all unfinished tasks" }).click();
  await page.getByRole("button", { name: "Cancel 55 tasks" }).click();
  await app.idle();
  await expect(page.getByText("No task matches")).toBeVisible();
});
