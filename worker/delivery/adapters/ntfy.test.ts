import { expect } from "vitest";
import { adapterTest, LONG, REMINDER } from "@/tests/support/channel-bench";

const config = (server: string) => ({ server, topic: "my-secret-topic", token: "tk_0123456789" });
const test = adapterTest("ntfy", config, { body: { id: "sPs71M8A2T", event: "message" } });

test("it publishes plain text as JSON, so that a title reaches no header", async ({ send }) => {
  const { url, headers, json, failure } = await send({ title: "Hi\r\nEmail: x@example.com", urgent: true });
  expect([failure, url.pathname, headers.authorization, headers.email]).toEqual([
    null,
    "/",
    "Bearer tk_0123456789",
    undefined,
  ]);
  expect(json).toEqual({
    topic: "my-secret-topic",
    title: "Hi\r\nEmail: x@example.com",
    message: "Up 3% & rising (https://example.com/a?b=1&c=2)\n\n• one\n• a<b",
    click: "https://belfry.example/tasks/t1",
    priority: 4,
  });
});

test("a long result stays a message, and doesn't become an attachment", async ({ send }) => {
  const { json, text } = await send(LONG);
  expect(Buffer.byteLength(json.message)).toBeLessThan(4096);
  expect(Buffer.byteLength(text)).toBeLessThan(8192);
  expect(json.message).toMatch(/^字😀 <&>.{1500,}…$/u);
});

test("a refusal is final, a limit isn't, and some other site's 200 is no success", async ({ send }) => {
  const forbidden = await send({}, { status: 403, body: { code: 40301, error: "forbidden" } });
  expect(forbidden.failure).toEqual({ en: "The service answered 403: forbidden", retry: false });
  expect((await send({}, { status: 429, body: { error: "limit reached" } })).failure?.retry).toBe(true);
  const page = await send({}, { body: "<html>Welcome</html>" });
  expect(page.failure).toEqual({ en: "The address answered, but not as this service does.", retry: false });
});

test("a reminder's text stays text", async ({ send }) => {
  const { json } = await send(REMINDER);
  expect(json.message).toBe("# 2*3*4 and __init__.py <b> https://example.com/a_b\n\nsent");
});
