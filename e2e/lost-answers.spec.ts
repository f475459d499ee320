import type { Page } from "@playwright/test";
import type { Schedule } from "@/lib/domain/wire/schedule";
import { composer, messages, say, visit } from "./chat-page";
import { expect, test } from "./fixtures";

test.beforeEach(({ app }) => void (app.expectedErrors = /ERR_(FAILED|CONNECTION_RESET)/));

/** Cuts the connection of the next server action that holds `text`, after the server has done it or before. */
async function cutNext(page: Page, text: string, when: "after" | "before" = "after"): Promise<void> {
  let armed = true;
  await page.route(
    (url) => !/^\/(_next|api|socket\.io)\//.test(url.pathname),
    async (route) => {
      const request = route.request();
      if (!armed || !request.headers()["next-action"] || !request.postData()?.includes(text)) return route.fallback();
      armed = false;
      if (when === "after") await (await route.fetch()).body();
      await route.abort("connectionreset");
    },
  );
}

test("a form whose answer was lost creates one schedule, also after a reload or an edit", async ({ page, api }) => {
  const form = page.getByRole("dialog", { name: "New schedule" });
  const create = form.getByRole("button", { name: "Create" });
  const stored = async () => (await api.all<Schedule>("/schedules")).map(({ message }) => message).toSorted();
  async function createUnanswered(message: string) {
    await page.getByRole("button", { name: "New schedule" }).click();
    await form.getByLabel("Message").fill(message);
    await cutNext(page, message);
    await create.click();
    await expect(form.getByRole("alert")).toContainText("Belfry didn’t answer");
  }

  await visit(page, "/schedules");
  await createUnanswered("Count tickets");
  await page.reload();
  await expect(form.getByLabel("Message")).toHaveValue("Count tickets");
  await create.click();
  await expect(page.getByText("wasn’t done twice")).toBeVisible();
  expect(await stored()).toEqual(["Count tickets"]);

  await createUnanswered("Read the news");
  await form.getByLabel("Message").fill("Read the news aloud");
  await create.click();
  await expect(form.getByRole("alert")).toContainText("Your earlier try had gone through");
  expect(await stored()).toEqual(["Count tickets", "Read the news"]);
});

test("a button tried again acts once, and a new press acts again", async ({ page, api, app }) => {
  const reminder = { name: "Plants", message: "Water them", action: "remind", cron_expr: "0 8 1 1 *" };
  const { id } = await api.post<Schedule>("/schedules", reminder);
  await visit(page, "/schedules");
  const runNow = page.getByRole("button", { name: "Run now" });
  await cutNext(page, id);
  await runNow.click();
  await expect(page.getByText("Belfry didn’t answer")).toBeVisible();
  await app.cards(1);
  await runNow.click();
  await expect(page.getByText("wasn’t done twice")).toBeVisible();
  expect(await api.all("/tasks")).toHaveLength(1);
  await runNow.click();
  expect(await app.cards(2)).toHaveLength(2);

  // Off, on and off again are three intents, though the first and the last are the same request.
  const toggle = page.getByRole("switch");
  await cutNext(page, id);
  for (const enabled of [false, true, false]) {
    await toggle.click();
    await expect.poll(() => api.get(`/schedules/${id}`)).toMatchObject({ enabled });
    await expect(toggle).toBeChecked({ checked: enabled });
  }
});

test("a stored message doesn't come back in the composer, and one that isn't stored does", async ({ page, api }) => {
  await visit(page, "/");
  await cutNext(page, "stretch");
  await say(page, "/remind in 2 hours stretch");
  await expect(messages(page).getByText(/^Once on/)).toHaveCount(1);

  await cutNext(page, "drink", "before");
  await say(page, "/remind in 3 hours drink");
  await expect(page.getByText("Belfry didn’t answer")).toHaveCount(1);
  await expect(composer(page)).toHaveValue("/remind in 3 hours drink");

  // Stored, but nothing can be read that would say so.
  await page.route("**/timeline*", (route) => route.abort());
  await cutNext(page, "drink");
  await composer(page).press("Enter");
  await expect.poll(() => api.all("/schedules")).toHaveLength(2);
  await expect(composer(page)).toHaveValue("/remind in 3 hours drink");
  await page.unrouteAll();
  await page.reload();
  await expect(messages(page).getByText(/^Once on/)).toHaveCount(2);
  await expect(composer(page)).toHaveValue("");
});

test("a token whose answer was lost is made once, and is stored nowhere", async ({ page, api, app }) => {
  await visit(page, "/settings");
  await page.getByRole("button", { name: "New token" }).click();
  const form = page.getByRole("dialog");
  await form.getByLabel("Name").fill("deploys");
  await cutNext(page, "deploys");
  await form.getByRole("button", { name: "Create" }).click();
  await expect(form).toContainText("Belfry didn’t answer");
  await form.getByRole("button", { name: "Create" }).click();
  await expect(form).toContainText("the answer that held it was lost");
  expect(await api.get("/tokens")).toMatchObject({ items: [{ name: "deploys" }] });
  const [seen] = await app.db.seenRequest.findMany();
  expect(JSON.parse(seen?.response ?? "")).not.toHaveProperty("token");
});
