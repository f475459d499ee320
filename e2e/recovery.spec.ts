import type { Page } from "@playwright/test";
import { runCommand } from "@/lib/commands/command";
import { createConversation } from "@/lib/commands/conversations";
import { crashAndReplace } from "@/tests/support/crashes";
import { attempts, expect, latch, test } from "./fixtures";

/** The browser itself logs each connection that fails while a server is away. */
const CONNECTION_LOST = /WebSocket connection|Failed to load resource|ECONNRE|Failed to proxy|socket hang up/;

function countLoads(page: Page): () => number {
  let loads = 0;
  page.on("load", () => (loads += 1));
  return () => loads;
}

test("an open task list converges after the web, the worker and Postgres are killed", async ({
  page,
  app,
  model,
  web,
  postgres,
}) => {
  app.expectedErrors = CONNECTION_LOST;
  const loads = countLoads(page);
  const row = (label: string) => page.getByRole("row").filter({ hasText: label });
  const begin = async (label: string) => {
    const reply = latch();
    model.on(label, { text: [reply, "Finished."] });
    const task = await app.task(label);
    await reply.reached();
    await expect(row(label)).toContainText(/running/i);
    return { task, reply };
  };
  await page.goto("/tasks");

  await test.step("a task ends while the web is dead", async () => {
    const { task, reply } = await begin("Outlives the web");
    await web.process.kill();
    await expect(page.getByText(/reconnecting/i).first()).toBeVisible();
    reply.open();
    await app.ended(task);
    await web.start();
    await expect(row("Outlives the web")).toContainText(/completed/i);
  });

  await test.step("another worker finishes a task", async () => {
    const { reply } = await begin("Outlives the worker");
    await crashAndReplace(app, await app.worker());
    reply.open();
    await expect(row("Outlives the worker")).toContainText(/completed/i);
  });

  await test.step("a reply arrives while Postgres is dead", async () => {
    const { reply } = await begin("Outlives Postgres");
    process.kill(postgres.pid() as number, "SIGKILL");
    reply.open();
    await expect(row("Outlives Postgres")).toContainText(/completed/i);
  });

  await expect(page.getByText(/reconnecting|worker offline/i)).toHaveCount(0);
  expect(await app.cards()).toHaveLength(3);
  expect(loads()).toBe(1);
});

test("a reply streams from whichever worker has it, and starts afresh when that worker dies", async ({
  page,
  app,
  model,
}) => {
  app.expectedErrors = CONNECTION_LOST;
  const [never, rest] = [latch(), latch()];
  model.script(attempts({ text: ["A first try", never] }, { text: ["A second try", rest, ", in full."] }));
  const chat = await runCommand(app.db, createConversation, {});
  // The browser attaches to the oldest worker, which is kept from claiming the turn.
  const attached = await app.worker();
  const busy = await app.startWorker();
  await page.goto(`/c/${chat.id}`);
  attached.freeze();
  await app.say("Hello", chat);
  await never.reached();
  attached.thaw();
  await expect(page.getByText("A first try")).toBeVisible();

  await crashAndReplace(app, busy);

  await expect(page.getByText("A second try")).toBeVisible();
  await expect(page.getByText("A first try")).toHaveCount(0);
  rest.open();
  await expect(page.getByText("A second try, in full.")).toHaveCount(1);
});
