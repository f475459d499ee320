import { expect, test } from "vitest";
import { LIMITS } from "@/lib/domain/limits";
import { workBench } from "@/tests/support/work-bench";
import { edit } from "../edit";
import { write } from "../write";

const lines = (word, count) => Array.from({ length: count }, (_, at) => `${word} ${at + 1}\r\n`).join("");

test("an edit is shown as its diff in the file, and one that can't apply is refused without asking", async () => {
  const { context } = workBench({ "a.txt": lines("line", 30) });
  const change = (oldString) => edit.approval!({ filePath: "a.txt", oldString, newString: "LAST" }, context.reach);
  expect(await change("line 30")).toMatchObject({
    kind: "file",
    subject: "a.txt",
    preview: { change: "edit", diff: " line 27\n line 28\n line 29\n-line 30\n+LAST", omitted_lines: 0 },
  });
  await expect(change("absent")).rejects.toThrow("isn't in a.txt");
});

test("a rewrite too large to show has both texts and counts the rest, and a binary file is owned up to", async () => {
  const { context } = workBench({ "big.txt": lines("old", 9000), "logo.png": Buffer.from([137, 0, 0, 1]) });
  const replace = async (filePath, content) => (await write.approval!({ filePath, content }, context.reach)).preview;
  const { diff, omitted_lines } = await replace("big.txt", lines("new", 9000));
  expect(diff).toMatch(/^-old 1\n.*\n\+new 1\n/s);
  expect(diff.length).toBeLessThanOrEqual(LIMITS.diffChars + 1);
  expect(diff.split("\n").filter((line) => !line.endsWith("…")).length + omitted_lines).toBe(18_000);
  expect(await replace("logo.png", "x")).toMatchObject({ change: "replace", diff: "+x", old_unreadable: true });
});
