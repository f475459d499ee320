import { expect, test } from "vitest";
import { inert, table } from "./print";

test("text can't steer the terminal", () => {
  expect(inert("a\x1B[2J\x1B]0;title\x07b\rc\x9B\n\td 钟")).toBe("abc\n\td 钟");
});

test("columns line up around wide characters, and a cell stays on its line", () => {
  expect(
    table([
      ["每日简报", "a"],
      ["two\nlines", "b"],
    ]),
  ).toBe("每日简报   a\ntwo lines  b");
});
