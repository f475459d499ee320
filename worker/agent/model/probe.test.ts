import { expect, test } from "vitest";
import type { ProviderName } from "@/lib/domain/settings";
import { API_KEY, serveWire, status, wholeReply } from "@/tests/support/provider-wire";
import { listModels, testModel } from "./probe";

const gemini = (name: string, method: string) => ({ name: `models/${name}`, supportedGenerationMethods: [method] });

test.each<[ProviderName, string, unknown]>([
  ["anthropic", "/v1/models?limit=1000", { data: [{ id: "b" }, { id: "a" }] }],
  ["openai", "/v1/models", { data: [{ id: "b" }, { id: "whisper-1" }, { id: "a" }] }],
  [
    "google",
    "/v1beta/models?pageSize=1000",
    { models: [gemini("a", "generateContent"), gemini("b", "generateContent"), gemini("c", "embedContent")] },
  ],
  ["compatible", "/v1/models", { models: [{ name: "x" }], data: [{ id: "a" }, { id: "b" }] }],
])("lists the chat models of %s", async (provider, url, body) => {
  const wire = await serveWire(provider, status(200, body));
  expect(await listModels(wire.target)).toEqual({ ok: true, models: ["a", "b"] });
  expect(wire.received[0]?.url).toBe(url);
  expect(JSON.stringify(wire.received[0]?.headers)).toContain(API_KEY);
});

test.each([
  [status(401, { error: { message: "Nope" } }), "Nope. Enter a valid key"],
  [status(200, "<html>A web page</html>"), "did not answer as a model server"],
])("both probes explain a failure (%#)", async (answer, said) => {
  const { target } = await serveWire("compatible", answer);
  const failed = { ok: false, words: { en: expect.stringContaining(said), zh: expect.any(String) } };
  expect(await listModels(target)).toEqual(failed);
  expect(await testModel(target)).toEqual(failed);
});

test("the connection test makes a real call that offers a tool", async () => {
  const wire = await serveWire("anthropic", wholeReply("anthropic"));
  expect(await testModel(wire.target)).toEqual({ ok: true });
  expect(wire.received[0]?.body).toMatchObject({ max_tokens: 32, tools: [{ name: "ping" }] });
});
