import { expect, test } from "vitest";
import { describeChange } from "./change";

const inEnglish = (before: string, after: string) => describeChange({ value: before }, { value: after }).en;

const lines = (label: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${label} ${index}`).join("\n");

test("short values are shown whole, and stay text", () => {
  expect(inEnglish("HTTP 200", "```\n# Hi")).toBe("Before:\n```\nHTTP 200\n```\n\nNow:\n````\n```\n# Hi\n````");
});

test("long values give the lines that changed", () => {
  const before = lines("row", 500);
  expect(inEnglish(before, before.replace("row 250", "sold out"))).toBe(
    "Changes (- before, + now):\n```diff\n row 248\n row 249\n-row 250\n+sold out\n row 251\n row 252\n```",
  );
});

test("a change deep in one line of JSON is shown", () => {
  const json = (price: number) => JSON.stringify({ before: Array(9000).fill(1), price, after: Array(9000).fill(2) });
  expect(inEnglish(json(5), json(6))).toContain('-"price":5,\n+"price":6,');
});

test("a page rewritten from end to end gives a bounded answer that starts at the first difference", () => {
  const change = inEnglish(
    `${lines("same", 900)}\n${lines("old", 9000)}`,
    `${lines("same", 900)}\n${lines("new", 9000)}`,
  );
  expect(change.length).toBeLessThan(2500);
  expect(change).toMatch(/same 899\nold 0\n.*same 899\nnew 0\n/s);
});
