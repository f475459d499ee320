import { expect, test } from "vitest";
import { chatChunk, events, serveWire, status, wholeReply } from "@/tests/support/provider-wire";
import { callModel } from "./call-model";

test.each([
  "This model's maximum context length is 8192 tokens. However, you requested 32868 tokens (100 in the messages, 32768 in the completion).",
  "This model's maximum context length is 8192 tokens. However, you requested 32768 output tokens and your prompt contains 100 input tokens.",
  "Requested token count exceeds the model's maximum context length of 8192 tokens. You requested a total of 32868 tokens: 100 tokens from the input messages and 32768 tokens for the completion.",
  "Invalid request: Your request exceeded model token limit: 8192",
  "too many tokens: max tokens must be less than or equal to 8000",
  "The maximum tokens you requested exceeds the model limit of 8000.",
])("a small model answers, and is asked within its means from then on: %s", async (message) => {
  const wire = await serveWire("compatible", (response) =>
    (wire.received.at(-1).body.max_tokens > 8160 ? status(400, { error: { message } }) : wholeReply("compatible"))(
      response,
    ),
  );
  const request = wire.request({ maxOutputTokens: 32_768 });
  expect(await callModel(request)).toMatchObject({ ok: true });
  wire.received.length = 0;
  expect(await callModel(request)).toMatchObject({ ok: true });
  expect(wire.received.map(({ body }) => body.max_tokens >= 4096)).toEqual([true]);
});

const piece = "abc ".repeat(100);
const opening = { tool_calls: [{ index: 0, id: "a", function: { name: "read", arguments: '{"filePath":"' } }] };

test.each([
  ["text", { content: piece }],
  ["Chinese text", { content: "\u5b57".repeat(100) }],
  ["reasoning", { reasoning_content: piece }],
  ["a call's arguments", { tool_calls: [{ index: 0, function: { arguments: piece } }] }],
])("a stream of %s that never ends is ended at the limit, and counted", async (_name, delta) => {
  const chunks = [opening, ...Array.from({ length: 100 }, () => delta)].map((each) => chatChunk(each));
  const wire = await serveWire(
    "compatible",
    events(chunks, () => undefined),
  );
  const reply = await callModel(wire.request({ maxOutputTokens: 2000 }));
  expect(reply).toMatchObject({ finish: "length", outgrown: true, usage: { estimated: true } });
  expect(reply.usage.outputTokens).toBeGreaterThanOrEqual(2000);
  expect(reply.usage.outputTokens).toBeLessThan(2300);
});

test("thinking that a server reports only in its total is counted as output", async () => {
  const usage = { prompt_tokens: 279, completion_tokens: 6, total_tokens: 374 };
  const wire = await serveWire("compatible", events([chatChunk({ content: "Four." }, "stop"), { choices: [], usage }]));
  expect((await callModel(wire.request())).usage).toMatchObject({ inputTokens: 279, outputTokens: 95 });
});

test("without a report, a Chinese character counts as a token", async () => {
  const wire = await serveWire("compatible", events([chatChunk({ content: "\u5b57".repeat(1000) }, "stop")]));
  expect((await callModel(wire.request())).usage).toMatchObject({ outputTokens: 1000, estimated: true });
});
