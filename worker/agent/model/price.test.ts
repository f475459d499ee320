import { expect, test } from "vitest";
import { targetOf } from "@/tests/support/provider-wire";
import { contextWindow, costOf } from "./price";

const MILLION = { inputTokens: 1e6, outputTokens: 1e6, cachedTokens: 0 };

test("an unknown price is null, never 0", () => {
  expect(costOf(targetOf("openai", null, "not-a-model"), undefined, MILLION)).toBeNull();
  expect(costOf(targetOf("google", null, "gemma-3"), undefined, MILLION)).toBeNull();
  expect(costOf(targetOf("compatible", "http://localhost:8080/v1", "gpt-5"), undefined, MILLION)).toBeNull();
});

test("a compatible model is priced by its host", () => {
  const routed = targetOf("compatible", "https://openrouter.ai/api/v1", "anthropic/claude-sonnet-4.5");
  expect(costOf(routed, undefined, { inputTokens: 1000, outputTokens: 1000, cachedTokens: 0 })).toBeCloseTo(0.018);
});

test("the owner's price wins, and cached tokens cost the full rate unless it says otherwise", () => {
  const counts = { ...MILLION, cachedTokens: 5e5 };
  expect(costOf(targetOf("openai", null), { input: 2, output: 4 }, counts)).toBe(6);
  expect(costOf(targetOf("openai", null), { input: 2, output: 4, cached: 0 }, counts)).toBe(5);
});

test("the window is known for a listed model only", () => {
  expect(contextWindow(targetOf("openai", null))).toBe(400_000);
  expect(contextWindow(targetOf("compatible", "http://localhost:8080/v1"))).toBeNull();
});
