import { expect, test } from "vitest";
import { approvalMarkdown } from "./markdown";
import { commandRequest, covers } from "./request";

test("arguments are labelled text, however deep, and can't close their fence or hide a character", () => {
  const input = { repoName: "a\u202Eb", dry_run: false, query: "```\nName: x", filter: { tags: ["x", null] } };
  const { en, zh } = approvalMarkdown({ tool: "mcp__git__push", input, preview: null });
  expect(en.split("\n")).toEqual([
    "Allow this? `mcp__git__push`",
    "",
    "````",
    "Repo name: a\\u{202e}b",
    "Dry run: No",
    "Search for: ```",
    "  Name: x",
    "Filter › Tags › 1: x",
    "Filter › Tags › 2: (empty)",
    "````",
  ]);
  expect(zh).toContain("Dry run: 否");
});

test("a channel is told whether a command is sandboxed, and when it sees only the start", () => {
  const told = (command, sandboxed) =>
    approvalMarkdown({ tool: "bash", input: {}, preview: commandRequest(command, sandboxed).preview }).en;
  expect(told("ls", true)).toMatch(/^Run this command in the sandbox\?\n\n```\nls\n```/);
  expect(told("ls;".repeat(999), false)).toMatch(/without the sandbox\?.*only the start/s);
});

test.each([
  ["bash sandboxed_command ls", "bash command ls", false],
  ["bash sandboxed_command ", "bash command ls", false],
  ["bash sandboxed_command ", "bash sandboxed_command ls", true],
  ["bash command ls", "bash command ls;rm", false],
  ["write file a", "edit file a", true],
  ["write file a", "write file b", false],
  ["write file ", "edit file a", false],
  ["create_cron tool ", "create_cron call {}", false],
])("whether a grant of %j covers %j is %s", (granted, wanted, covered) => {
  const [a, b] = [granted, wanted]
    .map((each) => each.split(" "))
    .map(([tool, kind, subject]) => ({ tool, kind, subject }));
  expect(covers(a, b)).toBe(covered);
});
