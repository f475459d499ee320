import { channelState } from "@/components/settings/channels/channel-state";
import { createChannel, retryChannel, updateChannel } from "@/lib/commands/channels";
import { listCards } from "@/lib/queries/cards";
import { listChannels } from "@/lib/queries/channels";
import { getSettingsView } from "@/lib/queries/settings-view";
import { sendTest } from "@/worker/delivery/send-test";
import { expect, FAULTS, test } from "./support/fixtures";
import { SIGNING_SECRET } from "./support/receiver";

test("a model's verdict is its last call's, and a new key starts with none", async ({ app, model }) => {
  const last = async () => (await getSettingsView(app.db)).last_attempts.model;
  model.on("Broken", FAULTS.badKey);
  model.on("Work", "Fine.");
  expect(await last()).toBeNull();
  for (const error of [null, expect.stringContaining("key"), null]) {
    await app.ended(await app.task(error ? "Broken" : "Work"));
    expect(await last()).toMatchObject({ error, test: false });
  }
  app.setEnv({ BELFRY_API_KEY: "another-key-0123456789" });
  expect(await last()).toBeNull();
});

test("a channel shows its last attempt, and counts undelivered cards until one Retry sends them in order", async ({
  app,
  receiver,
}) => {
  const config = { url: `${receiver.url}/hook`, secret: SIGNING_SECRET };
  const { id } = await app.run(createChannel, { name: "Hook", kind: "webhook", config, is_default: true });
  async function shown() {
    await app.until(async () => (await app.db.delivery.count({ where: { status: "pending" } })) === 0);
    const [channel] = await listChannels(app.db);
    return [channelState(channel), channel.undelivered];
  }
  const remind = async (text: string) => app.ended(await app.task(text, { action: "remind" }));

  receiver.answer = () => ({ status: 403 });
  for (const text of ["One", "Two", "Three"]) await remind(text);
  expect(await shown()).toEqual(["failed", 3]);
  receiver.answer = () => ({ status: 200 });
  await remind("Four");
  expect(await shown()).toEqual(["sent", 3]);
  const { items } = await listCards(app.db, { undelivered_to: id });
  expect(items.map(({ body }) => body)).toEqual(["Three", "Two", "One"]);

  receiver.answer = () => ({ status: 403 });
  await expect(sendTest(app.db, { id })).rejects.toThrow("403");
  expect(await shown()).toEqual(["testFailed", 3]);

  receiver.answer = () => ({ status: 200 });
  await app.run(retryChannel, { id });
  expect(await shown()).toEqual(["sent", 0]);
  expect(receiver.requests.slice(-3).map(({ text }) => JSON.parse(text).data.body)).toEqual(["One", "Two", "Three"]);

  await app.run(updateChannel, { id, config: { url: `${receiver.url}/other` } });
  expect(await shown()).toEqual(["untried", 0]);
  await sendTest(app.db, { id });
  expect(await shown()).toEqual(["tested", 0]);
});
