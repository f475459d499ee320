import type { Task } from "@/lib/domain/wire/task";
import { visit } from "./chat-page";
import { expect, FAULTS, test } from "./fixtures";

test("a task that ran out of budget continues with another model and a larger one", async ({
  page,
  api,
  app,
  model,
}) => {
  model.script("Finished.");
  // Enough to be accepted, and too little for the prompt with its tools.
  const { id } = await api.post<Task>("/tasks", { task_description: "Sum it up", token_budget: 1200 });
  expect(await app.ended({ id })).toMatchObject({ reason: "budget" });
  await visit(page, "/c/inbox000");
  await page.getByRole("link", { name: "Change and continue" }).click();
  const form = page.getByRole("dialog", { name: "Change and continue" });
  await form.getByLabel("Model").fill("compatible/scripted-spare");
  await form.getByLabel("Step limit").fill("7");
  await form.getByLabel("Token budget").fill("90k");
  await form.getByRole("button", { name: "Continue" }).click();
  await expect(page.getByRole("region", { name: "Result" })).toContainText("Finished.");
  await expect(page).toHaveURL(`/tasks/${id}`);
  expect(await api.get(`/tasks/${id}`)).toMatchObject({ max_steps: 7, token_budget: 90_000 });
  expect(model.seen().map((request) => request.model)).toEqual(["scripted-spare"]);
});

test("a model test that hangs holds up no save, and cancelling it ends the call", async ({ page, api, model }) => {
  model.script(FAULTS.silent);
  await visit(page, "/settings");
  await page.getByRole("button", { name: "Test connection" }).click();
  const call = await model.arrived();
  await page.getByLabel("Delegation depth").fill("3");
  await page.keyboard.press("Enter");
  await expect.poll(() => api.get("/settings")).toMatchObject({ delegation_depth: 3 });
  await page.getByRole("button", { name: "Cancel test" }).click();
  await model.aborted(call);

  await page.getByRole("button", { name: "Change" }).first().click();
  await page.getByRole("button", { name: "Connect", exact: true }).click();
  const second = await model.arrived(2);
  await page.getByRole("button", { name: "Cancel", exact: true }).click();
  await model.aborted(second);
});

test("a page says in its reader's words what REST says by the argument's name", async ({ page, api }) => {
  const { id } = await api.post<{ id: string }>("/conversations", { title: "Plans" });
  const refused = await api.fetch(`/api/v1/conversations/${id}`, { method: "PATCH", body: '{"title": " "}' });
  expect((await refused.json()).error.message).toMatch(/^title: /);
  await visit(page, `/c/${id}`);
  await page.getByRole("main").getByRole("button", { name: /Plans/ }).click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByLabel("Title").fill(" ");
  await page.keyboard.press("Enter");
  await expect(page.getByText("The title can’t be empty.")).toBeVisible();
});

test("the fixtures notice text meant for programs", async ({ page, app }) => {
  app.expectedErrors = /meant for programs/;
  await visit(page, "/tasks");
  for (const text of ["every_seconds must be whole", "title: Too small: expected string"]) {
    const logged = page.waitForEvent("console", (message) => message.type() === "error");
    await page.evaluate((shown) => document.body.append(shown), text);
    expect((await logged).text()).toContain(text);
  }
});
