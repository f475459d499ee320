import { bell, composer, messages, visit } from "./chat-page";
import { call, expect, FAULTS, steps, test } from "./fixtures";

test("the bell gathers every conversation's cards, approvals first, and each can be acted on", async ({
  page,
  app,
  model,
}) => {
  model.on("Install it", steps(call("bash", { command: "true", unsandboxed: true }), "Left it alone."));
  model.on("Count the files", FAULTS.badKey);
  const chat = await app.say("Hello");
  await app.replies(chat);
  await visit(page, "/tasks");

  await app.task("Install it");
  await expect(page.locator("[data-sonner-toast]")).toContainText("🔔 Approval needed");
  const failed = await app.ended(await app.task("Count the files", { conversation_id: chat.id }));
  await expect(page).toHaveTitle("(2) Tasks · Belfry");
  await expect(page.getByRole("link", { name: "Hello 1 unread" })).toBeVisible();

  await bell(page).click();
  const cards = page.getByRole("dialog").getByRole("article");
  await expect(cards.getByRole("heading")).toHaveText(["🔔 Approval needed", "🔔 Background task failed"]);
  await page.keyboard.press("j");
  await expect(cards.first()).toBeFocused();
  await cards.getByRole("button", { name: "Deny" }).click();
  await expect(cards.filter({ hasText: "Left it alone." })).toBeVisible();

  model.on("Count the files", "Twelve files.");
  await cards.getByRole("button", { name: "Retry" }).click();
  const retried = cards.filter({ hasText: "Twelve files." });
  await expect(retried).toBeVisible();
  await page.getByRole("button", { name: "Mark all read" }).click();
  await expect(page).toHaveTitle("Tasks · Belfry");
  await retried.getByRole("button", { name: "Ask about this" }).click();
  await expect(page).toHaveURL(`/c/${chat.id}`);
  await expect(composer(page)).toHaveValue(`About “Count the files” (task ${failed.id}): `);
  await expect(composer(page)).toBeFocused();
});

test("conversations are searched, renamed and deleted, and a change that fails is taken back", async ({
  page,
  app,
  model,
}) => {
  model.on("Recipes", "Try the aubergine.");
  const chat = await app.say("Recipes");
  await app.say("Taxes");
  await app.idle();
  await visit(page, "/");
  const list = page.getByRole("list", { name: "Conversations" });
  await page.getByRole("searchbox", { name: "Search conversations" }).fill("aubergine");
  await expect(list.getByRole("link")).toHaveText(["Recipes"]);
  await list.getByRole("link").click();
  await expect(messages(page)).toContainText("Try the aubergine.");

  async function choose(item: string) {
    await page
      .getByRole("main")
      .getByRole("button", { name: /^Options for/ })
      .click();
    await page.getByRole("menuitem", { name: item }).click();
  }
  async function rename(title: string) {
    await choose("Rename");
    await page.getByRole("textbox", { name: "Title" }).fill(title);
    await page.keyboard.press("Enter");
    await expect(list.getByRole("link")).toHaveText([title]);
  }

  app.expectedErrors = /ERR_FAILED/;
  const action = new Promise<() => Promise<void>>((resolve) => {
    void page.route(`/c/${chat.id}`, (route) => resolve(() => route.abort()), { times: 1 });
  });
  await rename("Lost");
  await (
    await action
  )();
  await expect(page.getByText("Belfry didn’t answer")).toBeVisible();
  await expect(list.getByRole("link")).toHaveText(["Recipes"]);

  await rename("Dinner");
  await app.until(() => app.db.thread.findFirst({ where: { id: chat.id, title: "Dinner" } }));
  await choose("Delete");
  await page.getByRole("alertdialog", { name: "Delete “Dinner”?" }).getByRole("button", { name: "Delete" }).click();
  await expect(page).toHaveURL("/");
  await app.until(() => app.db.thread.findFirst({ where: { id: chat.id, deletedAt: { not: null } } }));
  // The new chat takes the focus, which must not happen in the middle of clearing.
  await expect(page.getByRole("textbox", { name: "Message" })).toBeFocused();
  await page.getByRole("searchbox", { name: "Search conversations" }).clear();
  await expect(list.getByRole("link")).toHaveText(["Inbox", "Taxes"]);
});

test.describe("in a Chinese browser on a phone", () => {
  test.use({ locale: "zh-CN", viewport: { width: 390, height: 844 } });

  test("the language follows the browser until the palette changes it, and choices outlast a reload", async ({
    page,
    app,
  }) => {
    await app.ended(await app.task("整理文件"));
    await page.goto("/");
    await page.getByRole("button", { name: "菜单" }).click();
    await page.getByRole("link", { name: /收件箱/ }).click();
    await expect(page.getByRole("heading", { name: "🔔 后台任务完成" })).toBeVisible();

    for (const command of ["dark", "English"]) {
      await page.keyboard.press("Control+k");
      await page.getByRole("combobox").fill(command);
      await expect(page.getByRole("option")).toHaveCount(1);
      await page.keyboard.press("Enter");
    }
    await expect(page.getByRole("heading", { name: "🔔 Background task completed" })).toBeVisible();
    const html = await (await page.reload())?.text();
    expect(html).toContain('<html lang="en" data-theme="dark">');
  });
});
