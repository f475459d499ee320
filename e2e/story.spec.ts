import { bell, messages, say, visit } from "./chat-page";
import { call, expect, latch, steps, test, together } from "./fixtures";

test("ask for work and a schedule, watch both appear, close the tab, and come back to the results", async ({
  page,
  context,
  app,
  model,
}) => {
  const reading = latch();
  app.write("src/main.ts", "export {};\n");
  const start = together(
    call("start_background_task", { task_description: "Map the source tree", label: "Project structure" }),
    call("create_cron", {
      name: "Morning brief",
      message: "Write the brief",
      cron_expr: "0 9 * * *",
      tz: "Asia/Shanghai",
    }),
  );
  model.script((request) =>
    request.lastUser.includes("The code is in")
      ? "In short: one source file."
      : request.turnStep === 1
        ? start
        : "Both are set up.",
  );
  model.on(
    "Map the source tree",
    steps(call("glob", { pattern: "**/*.ts" }), ({ lastResults }) => ({
      text: [reading, `The code is in ${lastResults[0]}`],
    })),
  );
  model.on("Write the brief", "Nothing broke overnight.");

  const dashboard = await context.newPage();
  await visit(dashboard, "/tasks");
  await visit(page, "/");
  await say(page, "analyse this project's structure in the background, and brief me every day at 9:00 Shanghai time");

  await expect(messages(page)).toContainText("Both are set up.");
  await expect(messages(page).getByRole("article", { name: "Project structure" })).toContainText("Step 2/15");
  await expect(messages(page).getByRole("article", { name: "Morning brief" })).toContainText(
    /09:00.*Asia\/Shanghai.*About 3\d runs a month/,
  );
  await expect(page.getByRole("region", { name: "Running now" })).toContainText("Project structure");
  await expect(page.getByRole("region", { name: "Coming up" })).toContainText("Morning brief");
  await expect(page).toHaveURL(/\/c\/\w+$/);
  const chat = page.url();
  await page.close();

  const task = dashboard.getByRole("row", { name: /Project structure/ });
  await expect(task).toContainText("Running");
  reading.open();
  await expect(task).toContainText("Completed");
  await app.idle();
  await dashboard.getByRole("link", { name: "Schedules" }).click();
  await dashboard
    .getByRole("row", { name: /Morning brief/ })
    .getByRole("button", { name: "Run now" })
    .click();
  await expect(bell(dashboard)).toHaveAccessibleName("Notifications, 2 unread");

  const back = await context.newPage();
  await visit(back, chat);
  const result = back.getByRole("article", { name: /^🔔 Background task completed/ });
  await expect(result).toContainText(/The code is in .*src\/main\.ts/);
  await expect(result).toContainText("Seen by the agent");
  await expect(messages(back)).toContainText("In short: one source file.");
  const brief = back.getByRole("article", { name: /^🔔 Scheduled task/ });
  await expect(brief).toContainText("Nothing broke overnight.");
  await expect(brief).toContainText("Not yet seen by the agent");
  await expect(bell(dashboard)).toHaveAccessibleName("Notifications");
});

test.describe("with no model", () => {
  test.use({ connected: false, signedIn: false });

  test("the printed link leads to a first card in one click", async ({ page, app, model }) => {
    await visit(page, `/?token=${app.token}`);
    await expect(page.getByRole("link", { name: "Connect a model" })).toHaveAttribute("href", "/settings#model");
    await expect(page.getByText(app.workspace)).toBeVisible();

    await page.getByRole("button", { name: /Try a reminder/ }).click();
    const receipt = messages(page).getByRole("article", { name: "stretch", exact: true });
    await expect(receipt).toContainText("No model call");
    const card = page.getByRole("article", { name: "🔔 Scheduled task: stretch" });
    const { at, createdAt } = await app.db.schedule.findFirstOrThrow();
    expect(Number(at) - Number(createdAt)).toBeLessThanOrEqual(11_000);
    const now = new Date();
    await app.db.schedule.updateMany({ where: { nextFireAt: at }, data: { nextFireAt: now, nextCheckAt: now } });
    await expect(card).toBeVisible();
    await page.reload();
    await expect(receipt).toContainText("Fired");

    await card.getByRole("button", { name: "Snooze" }).click();
    await page.getByRole("menuitem", { name: "10 minutes" }).click();
    await expect(page.getByRole("region", { name: "Coming up" })).toContainText(/stretch\s*in 9 min/);
    await expect(card).toContainText("Snoozed until");

    await say(page, "Hello");
    await expect(messages(page).getByRole("link", { name: "Connect a model" })).toBeVisible();
    expect(model.requests).toEqual([]);
  });
});
