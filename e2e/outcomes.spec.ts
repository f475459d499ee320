import { createSchedule, runSchedule } from "@/lib/commands/schedules";
import { call, expect, inOrder, test } from "./fixtures";

test("a check, a warning and an empty promise each show on the pages", async ({ page, app, model }) => {
  app.write("tests/a.sh", "true");
  await page.goto("/tasks?new=1");
  await page.getByLabel("What should it do?").fill("Mend the build");
  await page.getByText("More options").click();
  await page.getByLabel("Frozen files").fill("tests/**\n\npackage.json");
  await page.getByRole("button", { name: "Start task" }).click();
  await app.cards(1);

  const { id } = await app.run(createSchedule, { name: "Invoices", message: "Fetch them", cron_expr: "0 9 1 1 *" });
  await app.ended(await app.run(runSchedule, { id }));
  model.on("Fetch them", inOrder(call("read", { filePath: "invoices.csv" }), "All fetched."));
  const task = await app.ended(await app.run(runSchedule, { id }));
  await expect(page.getByRole("row").filter({ hasText: "Invoices" }).first()).toContainText("Needs a look");
  const warning = page
    .getByText("It says it is done, but its last use of read failed.", { exact: true })
    .filter({ visible: true });
  await page.goto(`/tasks/${task.id}`);
  await expect(warning).toBeVisible();
  await expect(page.getByRole("button", { name: "Belfry sent the reply back" })).toBeVisible();
  await page.goto(`/schedules/${id}`);
  await expect(warning).toBeVisible();
  await page.goto("/schedules");
  await expect(page.getByRole("img", { name: /Needs a look/ }).first()).toBeVisible();

  model.script("I'll remind you at 5pm.");
  await page.goto(`/c/${task.conversation_id}`);
  await expect(warning).toBeVisible();
  await expect(page.getByText("1 frozen file is unchanged: tests/**, package.json")).toBeVisible();
  await app.say("Remind me at 5pm to leave", { id: task.conversation_id });
  await expect(page.getByText("That reply stored nothing")).toBeVisible();
  await expect(page.getByText(/^Nothing was set/).first()).toBeVisible();
});

test("a question keeps a typed answer through a reload, and closes in every tab", async ({
  page,
  context,
  app,
  model,
}) => {
  model.script(inOrder(call("ask_user", { question: "Which region?", options: ["EU"] }), ({ results }) => results[0]!));
  const task = await app.task("Deploy");
  await page.goto("/tasks");
  await page.getByLabel("Or answer in your own words").fill("Mars");
  await page.reload();
  await page.getByRole("button", { name: /^Notifications/ }).click();
  const card = page.getByRole("dialog").getByRole("article").filter({ hasText: "Which region?" });
  await expect(card.getByRole("textbox")).toHaveValue("Mars");

  const other = await context.newPage();
  await other.goto(`/tasks/${task.id}`);
  await other.getByLabel("Answer its question…").fill("Venus");
  await other.keyboard.press("Enter");
  expect((await app.ended(task)).result).toBe("Venus");
  await expect(card.getByRole("blockquote")).toHaveText("Venus");
});
