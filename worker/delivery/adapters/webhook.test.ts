import { Webhook } from "standardwebhooks";
import { expect } from "vitest";
import { adapterTest, LONG } from "@/tests/support/channel-bench";
import { SIGNING_SECRET } from "@/tests/support/receiver";

const config = (origin: string) => ({ url: `${origin.replace("//", "//me:p%40ss@")}/in`, secret: SIGNING_SECRET });
const test = adapterTest("webhook", config, { status: 204 });

test("the reference library verifies it, and the result goes whole", async ({ send }) => {
  const { text, headers, failure } = await send(LONG);
  expect(failure).toBeNull();
  expect(headers).toMatchObject({ "webhook-id": "msg_d3livery0001", authorization: `Basic ${btoa("me:p@ss")}` });
  expect(new Webhook(SIGNING_SECRET).verify(text, headers as Record<string, string>)).toMatchObject({
    type: "test",
    data: { body: LONG.body, url: "https://belfry.example/tasks/t1" },
  });
});

test("a redirect isn't followed, and the status decides about a retry", async ({ send }) => {
  const retry = async (status: number, headers = {}) => (await send({}, { status, headers })).failure?.retry;
  expect(await retry(307, { location: "/elsewhere" })).toBe(false);
  expect([await retry(400), await retry(410), await retry(408), await retry(500)]).toEqual([false, false, true, true]);
  expect(await retry(503, { "retry-after": new Date(0).toUTCString() })).toBe(0);
  expect(await retry(429, { "retry-after": "soon" })).toBe(true);
});

test("an endless explanation is cut", async ({ send }) => {
  const { failure } = await send({}, { status: 500, body: "no\0\n".repeat(500_000) });
  expect(failure?.en).toMatch(/^The service answered 500: (no\uFFFD ){74}no\uFFFD…$/);
});
