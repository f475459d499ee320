import { expect, test } from "vitest";
import { z } from "zod";
import { parseInput } from "./input";

const schema = z.object({
  text: z.string(),
  count: z.int().min(1).optional(),
  on: z.boolean().optional(),
  mode: z.enum(["skip", "queue"]).optional(),
  names: z.array(z.string()).optional(),
  budget: z.int().min(1).nullish(),
  cap: z.number().min(0).nullish(),
});

test.each([
  [
    { count: "3", on: "False", mode: " Skip " },
    { count: 3, on: false, mode: "skip" },
  ],
  [{ count: "３" }, { count: 3 }],
  [{ count: 0, on: null, mode: "", names: " " }, {}],
  [{ count: "0" }, {}],
  [{ names: '["a", 2]' }, { names: ["a", "2"] }],
  [{ names: "a" }, { names: ["a"] }],
  [
    { budget: "", cap: 0 },
    { budget: null, cap: 0 },
  ],
  [{ text: "a\0b\ud83d" }, { text: "a\uFFFDb\uFFFD" }],
])("%j is read as %j", (given, meant) => {
  expect(parseInput(schema, { text: "", ...given })).toEqual({ text: "", ...meant });
});

test("a refusal names the field, in both languages", () => {
  expect(() => parseInput(schema, {})).toThrow("text is required.");
  expect(() => parseInput(z.object({ a: z.string(), b: z.int() }), {})).toThrow("a and b are required.");
  expect(() => parseInput(schema, { text: "", count: "3 times" })).toThrow(
    expect.objectContaining({
      field: "count",
      words: { en: expect.stringContaining("expected number"), zh: expect.stringContaining("数字") },
    }),
  );
});
