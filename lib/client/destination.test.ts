import { expect, test } from "vitest";
import { destinationOf } from "./destination";

const origin = "http://127.0.0.1:3000";

test("signing in returns to the page that was asked for", () => {
  expect(destinationOf("/tasks?status=failed", origin)).toBe(`${origin}/tasks?status=failed`);
});

test.each([null, "//example.invalid", "/\\example.invalid", "javascript:void(0)", "http://"])(
  "%s leads home",
  (next) => {
    expect(destinationOf(next, origin)).toBe("/");
  },
);
