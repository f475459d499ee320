import { expect, test } from "vitest";
import { z } from "zod";
import { PLAIN, SERVER } from "@/lib/i18n/catalogue";
import { messageAt } from "@/lib/i18n/render";
import { isRefusal } from "./errors";
import { parseInput } from "./input";
import { parseRule } from "./rule/rule";

function refusalOf(work: () => unknown) {
  try {
    work();
  } catch (error) {
    if (isRefusal(error)) return error;
  }
  throw new Error("It wasn't refused");
}

const Form = z.object({ title: z.string().trim().min(1).max(5), max_steps: z.int().min(1).max(1000).optional() });

test.each([
  [{}, "The title can’t be empty.", "标题不能为空。"],
  [{ title: "Too long" }, "The title can hold at most 5 characters.", "标题最多 5 个字符。"],
  [{ title: "a", max_steps: 1e18 }, "The step limit can be at most 1,000.", "步数上限不能大于 1,000。"],
  [{ title: "a", max_steps: 1.5 }, "The step limit must be a whole number.", "步数上限应为整数。"],
])("%j is refused by the field's name on a page, and by the argument's elsewhere", (input, en, zh) => {
  const { plain, words, field } = refusalOf(() => parseInput(Form, input));
  expect(plain).toEqual({ en, zh });
  expect(words.en.startsWith(field ?? "?")).toBe(true);
});

test.each([{ every_seconds: 0.5 }, { cron_expr: "*/90 * * * *" }, { cron_expr: "0 0 9 * * * 2030" }, { at: "soon" }])(
  "the rule %j is refused on a page with no argument's name, also in the message's parts",
  (rule) => {
    const { plain, words } = refusalOf(() => parseRule(rule, "UTC", new Date()));
    expect(words.en).toContain(Object.keys(rule)[0]);
    expect(`${plain.en} ${plain.zh}`).not.toMatch(/_|\btz\b|ISO/);
  },
);

function keysOf(messages: object): string[] {
  return Object.entries(messages).flatMap(([key, value]) =>
    typeof value === "string" ? key : keysOf(value).map((inner) => `${key}.${inner}`),
  );
}

test("each wording for pages stands in for a message that exists", () => {
  expect(keysOf(PLAIN.en.server).filter((key) => !messageAt(SERVER.en, key))).toEqual([]);
});
