import { snoozeCard } from "@/lib/commands/cards";
import { updateSettings } from "@/lib/commands/settings";
import { continueTask, messageTask } from "@/lib/commands/tasks";
import { getCards } from "@/lib/queries/cards";
import { listSchedules } from "@/lib/queries/schedules";
import { expect, FAULTS, latch, test } from "./support/fixtures";

test("a second snooze moves the first, and the card says until when", async ({ app }) => {
  await app.say("/remind in 1 hour stretch");
  app.clock.advance(3_600_000);
  const [{ id }] = await app.cards(1);
  const first = await app.run(snoozeCard, { id, seconds: 600 });
  const [, second] = await Promise.all([3600, 3600].map((seconds) => app.run(snoozeCard, { id, seconds })));
  const { items } = await listSchedules(app.db, {});
  expect([items.map((each) => each.id), second?.id]).toEqual([[first.id], first.id]);
  expect(Date.parse(items[0]!.next_run_at!) - Date.parse(first.next_run_at!)).toBeGreaterThanOrEqual(3_000_000);
  expect(await getCards(app.db, [id])).toMatchObject([{ snoozed_until: items[0]!.next_run_at }]);

  app.clock.advance(3_601_000);
  await app.cards(2);
  expect(await getCards(app.db, [id])).toMatchObject([{ snoozed_until: null }]);
  expect((await app.run(snoozeCard, { id, seconds: 600 })).id).not.toBe(first.id);
});

test("Continue changes only what it is given, and nothing of a task at work", async ({ app, model }) => {
  model.script(FAULTS.badKey);
  const { id } = await app.ended(await app.task("Sum it up"));
  const held = latch();
  model.script({ text: [held, "Done."] });
  const changes = { model: "compatible/scripted-spare", max_steps: 7, token_budget: 90_000 };
  await app.run(continueTask, { id, ...changes });
  expect(await app.run(continueTask, { id, ...changes })).toMatchObject(changes);
  await expect(app.run(continueTask, { id, max_steps: 8 })).rejects.toMatchObject({ code: "conflict" });
  held.open();
  expect(await app.ended({ id })).toMatchObject({ status: "completed", ...changes });
  expect(await app.ended(await app.run(continueTask, { id }))).toMatchObject(changes);
  expect(await app.ended(await app.run(continueTask, { id, token_budget: null }))).toMatchObject({
    token_budget: null,
  });
  expect(model.requests.map((request) => request.model)).toEqual(["scripted", ...Array(3).fill("scripted-spare")]);
});

test("a follow-up sent again under its id is stored once", async ({ app, model }) => {
  model.script("Done.");
  const { id } = await app.ended(await app.task("Sum it up"));
  const message = { id, text: "Thanks", message_id: "abcdefgh1234" };
  await app.ended(await app.run(messageTask, message));
  expect(await app.run(messageTask, message)).toMatchObject({ status: "completed" });
  expect(model.requests).toHaveLength(2);
});

test("forgetting a key keeps its address", async ({ app }) => {
  const base_url = "https://gateway.example/v1";
  await app.run(updateSettings, { providers: { openai: { base_url, api_key: "sk-forget-me-1234" } } });
  const { providers } = await app.run(updateSettings, { providers: { openai: { forget_key: true } } });
  expect(providers.openai).toMatchObject({ base_url, key: "none" });
});
