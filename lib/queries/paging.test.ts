import { expect, test } from "vitest";
import { sliceOf } from "./paging";

test("a short list comes whole, or in pages when a limit is given", () => {
  expect(sliceOf([1, 2, 3], {})).toEqual({ items: [1, 2, 3], next_cursor: null });
  expect(sliceOf([1, 2, 3], { limit: 2 })).toEqual({ items: [1, 2], next_cursor: "2" });
  expect(sliceOf([1, 2, 3], { limit: 2, cursor: "2" })).toEqual({ items: [3], next_cursor: null });
  expect(() => sliceOf([], { cursor: "-1" })).toThrow("next_cursor");
});
