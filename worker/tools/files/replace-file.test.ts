import { existsSync, fstatSync, statSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { expect, test, vi } from "vitest";
import { workBench } from "@/tests/support/work-bench";
import { replaceFile } from "./replace-file";

async function spyOnSync() {
  const handle = await open(import.meta.dirname);
  await handle.close();
  return vi.spyOn(Object.getPrototypeOf(handle) as FileHandle, "sync");
}

test("the text is synced before it takes the file's name, and each folder above it afterwards", async () => {
  const { context, workspace } = workBench();
  const synced = new Map<number, string>();
  (await spyOnSync()).mockImplementation(async function (this: FileHandle) {
    synced.set(fstatSync(this.fd).ino, existsSync(`${workspace}/a/b/c.md`) ? "after" : "before");
  });
  await replaceFile("a/b/c.md", context, async () => "text");
  const when = ["a/b/c.md", "a/b", "a", "."].map((name) => synced.get(statSync(`${workspace}/${name}`).ino));
  expect(when).toEqual(["before", "after", "after", "after"]);
});

test("a disk that can't save the text fails the write, and the old text stays", async () => {
  const { context, get } = workBench({ f: "old" });
  (await spyOnSync()).mockRejectedValue(Object.assign(new Error("EIO: i/o error, fsync"), { code: "EIO" }));
  await expect(replaceFile("f", context, async () => "new")).rejects.toThrow("EIO");
  expect(get("f")).toBe("old");
});
