import { expect } from "vitest";
import { adapterTest, LONG, NOISY, REMINDER } from "@/tests/support/channel-bench";

const config = (origin: string) => ({ url: `${origin}/api/webhooks/1/secretsecret?thread_id=9` });
const test = adapterTest("discord", config, { body: { id: "1" } });

test("it sends an embed, and waits until Discord has saved it", async ({ send }) => {
  const { url, json, failure } = await send();
  expect([failure, url.search]).toEqual([null, "?thread_id=9&wait=true"]);
  expect(json.embeds).toMatchObject([
    {
      title: "🔔 Scheduled task · 晨报",
      description: "**Up** 3% & [rising](https://example.com/a?b=1&c=2)\n\n• one\n• `a<b`",
      url: "https://belfry.example/tasks/t1",
    },
  ]);
});

test("no mention is allowed", async ({ send }) => {
  const { json } = await send(NOISY);
  expect([json.allowed_mentions, json.content]).toEqual([{ parse: [] }, undefined]);
});

test("a long result fits the description", async ({ send }) => {
  const { description } = (await send(LONG)).json.embeds[0];
  expect(description.length).toBeLessThanOrEqual(4096);
  expect(description).toMatch(/.{3500}…$/);
});

test("a wait in fractions of a second is obeyed, and a deleted webhook is final", async ({ send }) => {
  const limited = await send({}, { status: 429, body: { message: "You are being rate limited.", retry_after: 0.25 } });
  expect(limited.failure?.retry).toBe(250);
  const gone = await send({}, { status: 404, body: { message: "Unknown Webhook", code: 10015 } });
  expect(gone.failure).toEqual({ en: "The service answered 404: Unknown Webhook", retry: false });
});

test("a reminder's text stays text", async ({ send }) => {
  const { json } = await send(REMINDER);
  expect(json.embeds[0]).toMatchObject({
    title: String.raw`🔔 \_\_init\_\_.py`,
    description: expect.stringContaining(String.raw`\# 2\*3\*4 and \_\_init\_\_.py \<b> https://example.com/a_b`),
  });
});
