import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, statSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { workBench } from "@/tests/support/work-bench";
import { edit } from "./edit";
import { replaceFile } from "./files/replace-file";
import { write } from "./write";

test("write makes folders and reports the file", async () => {
  const { context, get, run, workspace } = workBench();
  expect(await write.run({ filePath: "./报告/a.md", content: "钟" }, context)).toEqual({
    text: "Wrote 3 bytes to 报告/a.md.",
    file: "报告/a.md",
  });
  expect(get("报告/a.md")).toBe("钟");
  execFileSync("mkfifo", [`${workspace}/pipe`]);
  await expect(run(write, { filePath: "pipe", content: "" })).rejects.toThrow("not a regular file");
  await expect(run(write, { filePath: "报告", content: "" })).rejects.toThrow("is a folder");
  await expect(run(write, { filePath: "报告/a.md/b", content: "" })).rejects.toThrow("a part of the path is a file");
});

test.each([
  ["\uFEFFa\r\nb\r\nc\r\n", "a\nb", "x\ny\nz", "\uFEFFx\r\ny\r\nz\r\nc\r\n"],
  ["a\r\nb\r\n", "b", "b\nc", "a\r\nb\r\nc\r\n"],
  ["a\nb\r\nc\r\nd\n", "b\nc", "x\ny", "a\nx\r\ny\r\nd\n"],
  ["cost\n", "cost", "$& $1 $$", "$& $1 $$\n"],
  ["keep drop", " drop", "", "keep"],
])("edit of %j changes only what it was asked to", async (before, oldString, newString, after) => {
  const { run, get, workspace } = workBench({ f: before });
  chmodSync(`${workspace}/f`, 0o750);
  await run(edit, { filePath: "f", oldString, newString });
  expect(get("f")).toBe(after);
  expect(statSync(`${workspace}/f`).mode & 0o777).toBe(0o750);
});

test("a refused edit says why and leaves nothing behind", async () => {
  const { run, get, workspace } = workBench({ f: "a a", latin: Buffer.from("caf\xe9", "latin1") });
  await expect(run(edit, { filePath: "f", oldString: "a", newString: "b" })).rejects.toThrow("occurs 2 times");
  await expect(run(edit, { filePath: "f", oldString: "z", newString: "b" })).rejects.toThrow("isn't in f");
  await expect(run(edit, { filePath: "no/f", oldString: "a", newString: "b" })).rejects.toThrow("doesn't exist");
  await expect(run(edit, { filePath: "latin", oldString: "c", newString: "C" })).rejects.toThrow("isn't UTF-8");
  expect(readdirSync(workspace)).toEqual(["f", "latin"]);
  expect(await run(edit, { filePath: "f", oldString: "a", newString: "b", replaceAll: true })).toContain("2 occ");
  expect(get("f")).toBe("b b");
});

test("an edit with too many places to change is refused, not done in part", async () => {
  const { run } = workBench({ f: "a".repeat(100_001) });
  await expect(run(edit, { filePath: "f", oldString: "a", newString: "b", replaceAll: true })).rejects.toThrow(
    "over 100000",
  );
});

test("twenty edits of one file at once all land", async () => {
  const keys = Array.from({ length: 20 }, (_, index) => `<${index}>`);
  const { run, get } = workBench({ f: keys.join("\n") });
  await Promise.all(keys.map((key) => run(edit, { filePath: "f", oldString: key, newString: `${key} done` })));
  expect(get("f")).toBe(keys.map((key) => `${key} done`).join("\n"));
});

test("a writer that died leaves the old text whole, and doesn't lock the file for ever", async () => {
  const { run, get, context, workspace } = workBench({ f: "old" });
  await new Promise<void>((holding) => void replaceFile("f", context, () => new Promise(() => holding())));
  expect(get("f")).toBe("old");
  utimesSync(`${workspace}/${readdirSync(workspace).find((name) => name !== "f")}`, 0, 0);
  await run(write, { filePath: "f", content: "new" });
  expect([get("f"), readdirSync(workspace)]).toEqual(["new", ["f"]]);
});
