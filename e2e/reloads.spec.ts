import { composer, messages, say, visit } from "./chat-page";
import { expect, latch, test } from "./fixtures";

test("a first message is stored once and leaves the composer, when the page reloads before its answer", async ({
  page,
  api,
}) => {
  await visit(page, "/");
  const stored = latch();
  await page.route(
    "/",
    async (route) => {
      await (await route.fetch()).body();
      stored.open();
    },
    { times: 1 },
  );
  await say(page, "/remind in 2 hours stretch");
  await stored.wait();
  await page.reload();
  await expect(messages(page).getByText(/^Once on/)).toHaveCount(1);
  await expect(composer(page)).toHaveValue("");
  expect(await api.all("/schedules")).toHaveLength(1);
  expect(await api.all("/conversations?q=stretch")).toHaveLength(1);
});

test("the settings forms outlast a reload, but for their keys", async ({ page, api }) => {
  await visit(page, "/settings");
  const change = page.getByRole("button", { name: "Change", exact: true }).first();
  const connect = page.getByRole("form").filter({ has: page.getByLabel("Model name") });
  const search = page.getByRole("region", { name: "Web search" });
  await change.click();
  await connect.getByLabel("Model name").fill("my-model");
  await connect.getByLabel("API key", { exact: true }).fill("hunter2");
  await page.getByRole("button", { name: "Set a price" }).click();
  await page.getByLabel("Input", { exact: true }).fill("2.50");
  await search.getByRole("radio", { name: "SearXNG" }).click();
  await search.getByLabel("SearXNG address").fill("http://localhost:8888");
  await search.getByRole("radio", { name: "Brave" }).click();
  await search.getByLabel("API key", { exact: true }).fill("hunter2");
  expect(await page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]))).not.toContain(
    "hunter2",
  );

  await page.reload();
  await expect(connect.getByLabel("Model name")).toHaveValue("my-model");
  await expect(page.getByLabel("Input", { exact: true })).toHaveValue("2.50");
  await search.getByRole("radio", { name: "SearXNG" }).click();
  await search.getByRole("button", { name: "Save" }).click();
  await expect.poll(() => api.get("/settings")).toMatchObject({ search: { url: "http://localhost:8888" } });
  await connect.getByRole("button", { name: "Cancel" }).first().click();
  await expect(connect).toBeHidden();
});
