import { Webhook } from "standardwebhooks";
import { createChannel, deleteChannel, retryDelivery, updateChannel } from "@/lib/commands/channels";
import { runCommand } from "@/lib/commands/command";
import { createSchedule, runSchedule } from "@/lib/commands/schedules";
import { getCards } from "@/lib/queries/cards";
import { listChannels } from "@/lib/queries/channels";
import { getSchedule } from "@/lib/queries/schedules";
import type { App } from "./support/app";
import { expect, FAULTS, processTest, test } from "./support/fixtures";
import { type Received, type Receiver, SIGNING_SECRET, SILENCE } from "./support/receiver";

const PATH_SECRET = "s3cret-in-the-path";

function addChannel(app: App, receiver: Receiver, name: string, options: object = {}) {
  const config = { url: `${receiver.url}/${name}/${PATH_SECRET}`, secret: SIGNING_SECRET };
  return runCommand(app.db, createChannel, { name, kind: "webhook", config, is_default: true, ...options });
}

function addReminder(app: App, message: string, channels: string[] = []) {
  return runCommand(app.db, createSchedule, {
    name: message,
    message,
    action: "remind",
    every_seconds: 86_400,
    channels,
  });
}

async function remind(app: App, message: string, channels: string[] = []) {
  return app.ended(await app.run(runSchedule, await addReminder(app, message, channels)));
}

function settled(app: App) {
  return app.until(async () => (await app.db.delivery.count({ where: { status: "pending" } })) === 0);
}

const dataOf = (request?: Received) => JSON.parse(request?.text ?? "").data;
const bodiesOf = (requests: Received[]) => requests.map((request) => dataOf(request).body);

test("cards go to the default channels or a schedule's own, each in its language", async ({ app, model, receiver }) => {
  app.setEnv({ BELFRY_URL: "https://belfry.example" });
  model.script(FAULTS.badKey);
  await addChannel(app, receiver, "team", { language: "zh" });
  await addChannel(app, receiver, "phone", { is_default: false });
  await remind(app, "Private", ["PHONE"]);
  await remind(app, "Silent", ["none"]);
  const task = await app.ended(await app.task("Look", { label: "Report" }));
  await settled(app);

  expect(bodiesOf(await receiver.arrived(1, "/phone"))).toEqual(["Private"]);
  const [request, ...more] = await receiver.arrived(1, "/team");
  const card = (await app.cards(3))[2];
  expect(more).toEqual([]);
  expect(
    new Webhook(SIGNING_SECRET).verify(request?.text ?? "", request?.headers as Record<string, string>),
  ).toMatchObject({
    type: "card.task",
    data: {
      id: card?.id,
      title: "🔔 后台任务失败 · Report",
      body: JSON.parse(card.bodyTranslations!).zh,
      status: "failed",
      url: `https://belfry.example/tasks/${task.id}`,
    },
  });
});

test("a passing failure is retried under one id, and a final one waits for the user", async ({ app, receiver }) => {
  const replies = [{ status: 503 }, { status: 429, headers: { "retry-after": "0" } }];
  receiver.answer = ({ url }) => replies.shift() ?? { status: 404, body: `Cannot POST ${url.pathname}` };
  await addChannel(app, receiver, "team");
  const task = await remind(app, "Stretch");
  const retry = await app.until(() => app.db.delivery.findFirst({ where: { error: { not: null } } }));
  if (retry.attempts === 1) app.clock.advanceTo(retry.dueAt!);
  await settled(app);

  const [card] = await getCards(app.db, [(await app.cards(1))[0]?.id ?? ""]);
  const failed = { status: "failed", attempts: 3, error: "The service answered 404: Cannot POST [redacted]" };
  expect(task.status).toBe("completed");
  expect(card?.deliveries).toMatchObject([{ ...failed, error_zh: "对方返回了 404：Cannot POST [redacted]" }]);
  const shown = await listChannels(app.db);
  expect(shown).toMatchObject([{ secrets: ["url", "secret"], waiting: 0, last_delivery: failed }]);
  const everything = JSON.stringify([shown, await app.db.channel.findMany(), app.logs()]);
  for (const secret of [PATH_SECRET, SIGNING_SECRET.slice(6)]) expect(everything).not.toContain(secret);

  receiver.answer = () => ({});
  const id = card?.deliveries[0]?.id;
  await runCommand(app.db, retryDelivery, { id });
  await settled(app);
  expect(receiver.requests.map(({ headers }) => headers["webhook-id"])).toEqual(Array(4).fill(`msg_${id}`));
  expect(await app.db.delivery.findMany()).toMatchObject([{ status: "sent", error: null }]);
  await expect(runCommand(app.db, retryDelivery, { id })).rejects.toMatchObject({ code: "conflict" });
});

test("Retry-After holds a whole channel and no other, until the channel is mended", async ({ app, receiver }) => {
  receiver.answer = ({ url }) =>
    url.pathname.startsWith("/busy") ? { status: 429, headers: { "retry-after": "3600" } } : {};
  const busy = await addChannel(app, receiver, "busy");
  await addChannel(app, receiver, "free");
  for (const message of ["One", "Two", "Three"]) await remind(app, message);
  await receiver.arrived(3, "/free");
  await app.eventually(async () => {
    const channel = (await listChannels(app.db)).find(({ id }) => id === busy.id);
    expect(channel).toMatchObject({
      waiting: 3,
      last_delivery: { status: "pending", error: "The service answered 429." },
    });
  });
  expect(bodiesOf(await receiver.arrived(1, "/busy"))).toEqual(["One"]);

  await runCommand(app.db, updateChannel, { id: busy.id, config: { url: `${receiver.url}/mended` } });
  expect(bodiesOf(await receiver.arrived(3, "/mended"))).toEqual(["One", "Two", "Three"]);
});

test.for(["a new card", "an early try"])(
  "when %s finds a channel back, all go at once, in order",
  async (how, { app, receiver }) => {
    receiver.answer = () => ({ status: 503, headers: { "retry-after": "3600" } });
    await addChannel(app, receiver, "team");
    const cards = ["One", "Two", "Three"];
    for (const message of cards) await remind(app, message);
    await app.until(() => app.db.delivery.count({ where: { error: { not: null } } }));
    // As after a long outage: each is far from its next attempt, and the newest is due first.
    await app.db.$executeRaw`
    UPDATE "Delivery" SET "attempts" = 6, "failedAt" = now(), "dueAt" = now() + interval '1 hour' + (now() - "createdAt")`;
    const failed = receiver.requests.length;
    const backAt = app.clock.now().getTime();
    receiver.answer = () => ({});
    app.clock.advance(how === "a new card" ? 2000 : 300_000);
    if (how === "a new card") await remind(app, cards[cards.push("Four") - 1]);
    await settled(app);

    expect(bodiesOf(receiver.requests.slice(failed))).toEqual(cards);
    expect(app.clock.now().getTime() - backAt).toBeLessThan(400_000);
  },
);

test("a card that a receiver chokes on steps aside, and is given up in the end", async ({ app, receiver }) => {
  let wait = (attempt: number): string => (attempt < 4 ? "0" : "3600");
  receiver.answer = (request) =>
    dataOf(request).body === "Poison"
      ? { status: 500, headers: { "retry-after": wait(receiver.requests.length) } }
      : {};
  const { id } = await addChannel(app, receiver, "team");
  await remind(app, "Poison");
  await remind(app, "Next");
  expect(bodiesOf(await receiver.arrived(5))).toEqual([...Array(4).fill("Poison"), "Next"]);

  wait = () => "0";
  await runCommand(app.db, updateChannel, { id, config: {} });
  await settled(app);
  expect(await app.db.delivery.findMany({ where: { status: "failed" } })).toMatchObject([{ attempts: 10 }]);
});

processTest("two workers send each card once, and take over from one killed mid-send", async ({ app, receiver }) => {
  receiver.answer = ({ url }) => (url.pathname.startsWith("/slow") ? SILENCE : {});
  const slow = await addChannel(app, receiver, "slow", { is_default: false });
  await addChannel(app, receiver, "fast");
  await remind(app, "Held", ["slow"]);
  await receiver.arrived(1, "/slow");
  await remind(app, "Past it");
  await app.until(() => app.db.delivery.count({ where: { status: "sent" } }));
  await (await app.worker()).kill();

  receiver.answer = () => ({});
  await Promise.all([app.startWorker(), app.startWorker()]);
  await app.db.delivery.updateMany({ where: { channelId: slow.id, status: "pending" }, data: { dueAt: new Date() } });
  const schedule = await addReminder(app, "Many");
  await Promise.all(Array.from({ length: 20 }, () => runCommand(app.db, runSchedule, { id: schedule.id })));
  await app.cards(22);
  await settled(app);

  const idsAt = async (path: string) => (await receiver.arrived(1, path)).map(({ headers }) => headers["webhook-id"]);
  const [again, once] = [await idsAt("/slow"), await idsAt("/fast")];
  expect(again.length).toBeGreaterThan(1);
  expect([new Set(again).size, once.length, new Set(once).size]).toEqual([1, 21, 21]);
});

test("schedules follow a rename, and a deletion never sends them to the defaults", async ({ app, receiver }) => {
  const [phone] = [await addChannel(app, receiver, "phone"), await addChannel(app, receiver, "team")];
  const schedules = [
    await addReminder(app, "A", ["phone"]),
    await addReminder(app, "B", ["phone", "team"]),
    await addReminder(app, "C"),
  ];
  const chosen = () => Promise.all(schedules.map(async ({ id }) => (await getSchedule(app.db, id)).channels));

  await expect(addChannel(app, receiver, "TEAM")).rejects.toMatchObject({ code: "conflict", field: "name" });
  await expect(runCommand(app.db, updateChannel, { id: phone.id, name: "None" })).rejects.toMatchObject({
    field: "name",
  });
  await runCommand(app.db, updateChannel, { id: phone.id, name: "手机" });
  expect(await chosen()).toEqual([["手机"], ["手机", "team"], []]);
  await runCommand(app.db, deleteChannel, { id: phone.id });
  expect(await chosen()).toEqual([["none"], ["team"], []]);
});

test("secrets that no longer decrypt are asked for again", async ({ app, receiver }) => {
  const { id } = await addChannel(app, receiver, "team");
  app.setEnv({ BELFRY_SECRET: "another-secret-5f3972d0b6d4a8e1c5f397" });
  await remind(app, "Stretch");
  await settled(app);
  const lost = await runCommand(app.db, updateChannel, { id, name: "Team" });
  expect(lost).toMatchObject({ secrets: [], secrets_lost: true, last_delivery: { status: "failed", attempts: 1 } });
  expect(lost.last_delivery?.error).toContain("Enter them again");

  const url = receiver.url;
  await expect(runCommand(app.db, updateChannel, { id, config: { url } })).rejects.toMatchObject({
    field: "config.secret",
  });
  await runCommand(app.db, updateChannel, { id, config: { url, secret: SIGNING_SECRET } });
  await runCommand(app.db, retryDelivery, { id: lost.last_delivery?.id });
  expect(bodiesOf(await receiver.arrived(1))).toEqual(["Stretch"]);
});
