import { expect, test } from "vitest";
import { parseAmount } from "./amount";

test.each([
  ["10,000,000", 10_000_000],
  [" 10\u00a0000 ", 10_000],
  ["128K", 128_000],
  ["1.5m", 1_500_000],
  ["５００万", 5_000_000],
  ["$2.50", 2.5],
  [".3", 0.3],
  ["0", 0],
])("%j is %d", (typed, meant) => {
  expect(parseAmount(typed)).toBe(meant);
});

test.each(["", "$", "k", "1,5", "0,500", "1.000.000", "-5", "5 €", "lots"])("%j is not guessed at", (typed) => {
  expect(parseAmount(typed)).toBeNull();
});

test("a dot in a whole amount could be a thousands separator, unless a scale follows", () => {
  expect(parseAmount("10.000", true)).toBeNull();
  expect(parseAmount("1.1k", true)).toBe(1100);
});
