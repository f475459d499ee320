import { execFileSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { LIMITS } from "@/lib/domain/limits";
import { workBench } from "@/tests/support/work-bench";
import { glob } from "../glob";
import { grep } from "../grep";
import { offThread } from "../thread/off-thread";

test.each([
  [{ pattern: "*.ts" }, "a.ts src/b.ts src/deep/c.ts"],
  [{ pattern: "./*.ts" }, "a.ts"],
  [{ pattern: "src/*.ts" }, "src/b.ts"],
  [{ pattern: "src/**/*.{ts,md}" }, "src/b.ts src/deep/c.ts src/说明.md"],
  [{ pattern: "*.ts", path: "src/deep" }, "src/deep/c.ts"],
  [{ pattern: "src/deep/" }, "src/deep/c.ts"],
  [{ pattern: "src/deep" }, "src/deep/c.ts"],
  [{ pattern: "deep" }, "src/deep/c.ts"],
  [{ pattern: "src/b.ts" }, "src/b.ts"],
  [{ pattern: "app/(group)/*.tsx" }, "app/(group)/page.tsx"],
  [{ pattern: "app/[id]/*.tsx" }, "app/[id]/page.tsx"],
  [{ pattern: "nowhere/*" }, "No matches."],
])("glob %j", async (input, expected) => {
  const names = ["a.ts", "src/b.ts", "src/deep/c.ts", "src/说明.md", "app/(group)/page.tsx", "app/[id]/page.tsx"];
  const { run } = workBench(Object.fromEntries(names.map((name) => [name, ""])));
  expect((await run(glob, input)).replaceAll("\n", " ")).toBe(expected);
});

test(".gitignore counts at every level, without git", async () => {
  const names = ["a.log", "top.txt", "build/x.txt", "sub/top.txt", "sub/b.log", "sub/keep.log", ".git/config"];
  const { run } = workBench({
    ...Object.fromEntries(names.map((name) => [name, "hit"])),
    ".gitignore": "\uFEFF*.log\r\nbuild/\r\n/top.txt\r\n",
    "sub/.gitignore": "!keep.log",
  });
  const kept = "sub/keep.log:1: hit\nsub/top.txt:1: hit";
  expect(await run(grep, { pattern: "hit" })).toBe(kept);
  expect(await run(grep, { pattern: "hit", path: "sub" })).toBe(kept);
  expect(await run(grep, { pattern: "hit", path: "build" })).toBe("build/x.txt:1: hit");
  expect(await run(grep, { pattern: "hit", path: "a.log" })).toBe("a.log:1: hit");
});

test("grep finds lines, passes over what isn't text and names what is too large", async () => {
  const { run, workspace } = workBench({
    "a.ts": "\uFEFFTodo: one\r\nother\r\n",
    "b.md": `${"x".repeat(5000)} todo`,
    binary: "todo\0",
    huge: "todo\n".repeat(2000),
  });
  truncateSync(`${workspace}/huge`, LIMITS.fileBytes + 1);
  execFileSync("mkfifo", [`${workspace}/pipe`]);
  expect(await run(grep, { pattern: "(?i)^todo.*one$", include: "*.ts" })).toBe("a.ts:1: Todo: one");
  expect(await run(grep, { pattern: "todo" })).toBe(
    `b.md:1: …${"x".repeat(99)} todo\n[Skipped 1 too large or unreadable: huge]`,
  );
  await expect(run(grep, { pattern: "foo(" })).rejects.toThrow("put a backslash");
  await expect(run(grep, { pattern: "x", path: "nope" })).rejects.toThrow("doesn't exist");
});

test("too many matches are cut, with advice", async () => {
  const lines = (await workBench({ a: "hit\n".repeat(999) }).run(grep, { pattern: "hit" })).split("\n");
  expect(lines).toHaveLength(LIMITS.searchResults + 1);
  expect(lines.at(-1)).toContain("Narrow the pattern");
});

test("a pattern that never ends blocks nothing, and stops when cancelled or out of time", async () => {
  const { run, abort, workspace, context } = workBench({ a: `${"a".repeat(80)}!` });
  const endless = run(grep, { pattern: "^(a+)+$" });
  expect(await run(glob, { pattern: "*" })).toBe("a");
  const request = { root: workspace, hidden: [], start: workspace, glob: "*", regex: /^(a+)+$/ };
  expect(await offThread("scan", request, { seconds: 0.2, signal: context.signal })).toBeNull();
  abort();
  await expect(endless).rejects.toThrow("cancelled");
});

test("a search that waits behind endless ones runs when they are stopped, and can be cancelled while it waits", async () => {
  const { workspace, context } = workBench({ a: `${"a".repeat(80)}!` });
  const scan = (regex: RegExp, signal: AbortSignal) =>
    offThread("scan", { root: workspace, hidden: [], start: workspace, glob: "*", regex }, { seconds: 600, signal });
  const [running, waiting] = [new AbortController(), new AbortController()];
  const endless = Promise.allSettled(Array.from({ length: 4 }, () => scan(/^(a+)+$/, running.signal)));
  const [cancelled, patient] = [scan(/!/, waiting.signal), scan(/!/, context.signal)];
  waiting.abort(new Error("cancelled"));
  await expect(cancelled).rejects.toThrow("cancelled");
  running.abort();
  expect((await patient)?.results).toEqual([`a:1: ${"a".repeat(80)}!`]);
  expect((await endless).map(({ status }) => status)).toEqual(Array(4).fill("rejected"));
});
