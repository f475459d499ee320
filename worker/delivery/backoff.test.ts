import { expect, test } from "vitest";
import type { Retry } from "./adapter";
import { nextAttempt } from "./backoff";

const HOUR = 3_600_000;

function waitAfter(attempts: number, retry: Retry, age = 0) {
  return nextAttempt({ attempts, createdAt: new Date(-age) }, retry, new Date(0))?.getTime() ?? null;
}

test("waits grow, and end", () => {
  expect([1, 2, 3, 9, 10].map((attempts) => waitAfter(attempts, true))).toEqual([2000, 10_000, 30_000, 4 * HOUR, null]);
  expect(waitAfter(1, false)).toBeNull();
});

test("a named wait is kept, unless it ends past the card's day", () => {
  expect([waitAfter(5, 250), waitAfter(1, 1e30), waitAfter(1, true, 24 * HOUR)]).toEqual([250, null, null]);
});
