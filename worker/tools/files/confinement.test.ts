import { existsSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { openResolved, resolveInWorkspace } from "@/lib/host/workspace/paths";
import { setEnv, workBench } from "@/tests/support/work-bench";
import { edit } from "../edit";
import { glob } from "../glob";
import { grep } from "../grep";
import { read } from "../read";
import { write } from "../write";

function withLinks() {
  const bench = workBench({ "a.txt": "inside", "../../outside/secret.txt": "secret", "../workspace-2/x": "secret" });
  symlinkSync(`${bench.base}/outside`, `${bench.workspace}/folder-link`);
  symlinkSync(`${bench.base}/outside/secret.txt`, `${bench.workspace}/file-link`);
  symlinkSync("../../outside/new.txt", `${bench.workspace}/dangling`);
  symlinkSync("../../outside/no/such", `${bench.workspace}/dangling-folder`);
  symlinkSync("dangling", `${bench.workspace}/chain`);
  return bench;
}

test.each([
  "../token",
  "sub/../../token",
  "../workspace-2/x",
  "BASE/outside/secret.txt",
  "~/notes.txt",
  "file-link",
  "folder-link/secret.txt",
  "folder-link/new/deep.txt",
  "dangling",
  "dangling-folder/x.txt",
  "chain",
])("every file tool refuses %s", async (way) => {
  const { run, base, get } = withLinks();
  const filePath = way.replace("BASE", base);
  const refusal = /outside the workspace/;
  await expect(run(read, { filePath })).rejects.toThrow(refusal);
  await expect(run(write, { filePath, content: "x" })).rejects.toThrow(refusal);
  await expect(run(edit, { filePath, oldString: "secret", newString: "x" })).rejects.toThrow(refusal);
  await expect(run(glob, { pattern: "*", path: filePath })).rejects.toThrow(refusal);
  await expect(run(grep, { pattern: ".", path: filePath })).rejects.toThrow(refusal);
  expect(readdirSync(`${base}/outside`)).toEqual(["secret.txt"]);
  expect(get(`${base}/outside/secret.txt`)).toBe("secret");
});

test("no pattern finds anything outside", async () => {
  const { run, base } = withLinks();
  for (const pattern of ["../*", `${base}/outside/*`, "folder-link/*", "*/../../*", "{..,x}/*"]) {
    await expect(run(glob, { pattern })).rejects.toThrow(/outside the workspace|out of its folder/);
    await expect(run(grep, { pattern: ".", include: pattern })).rejects.toThrow(/outside the workspace|out of its/);
  }
  expect(await run(glob, { pattern: "**/*" })).toBe("a.txt");
  expect(await run(grep, { pattern: "secret" })).toBe("No matches.");
});

test("absolute paths and links that stay inside work, also when the workspace is itself a link", async () => {
  const { run, base, workspace, context, get } = workBench({ "real/a.txt": "one" });
  symlinkSync("real/a.txt", `${workspace}/link`);
  symlinkSync(workspace, `${base}/alias`);
  context.reach.folder = `${base}/alias`;
  await run(edit, { filePath: "link", oldString: "one", newString: "two" });
  expect(get("real/a.txt")).toBe("two");
  expect(await run(read, { filePath: `${base}/alias/link` })).toBe("1: two");
  expect(await run(glob, { pattern: `${base}/alias/real/*.txt` })).toBe("real/a.txt");
});

test("a workspace that contains the data folder and Belfry's .env shows neither", async () => {
  const { run, base, workspace } = workBench({ "app/.env": "KEY=token", "other/.env": "A=token" }, ".");
  setEnv({ BELFRY_STARTED_IN: `${base}/app` });
  symlinkSync("home/token", `${workspace}/link`);
  for (const filePath of ["home/token", "home/new", "app/.env", "link"]) {
    await expect(run(read, { filePath })).rejects.toThrow(/Belfry's own data/);
    await expect(run(write, { filePath, content: "" })).rejects.toThrow(/Belfry's own data/);
  }
  expect(await run(glob, { pattern: "*" })).toBe("other/.env");
  expect(await run(grep, { pattern: "token" })).toBe("other/.env:1: A=token");
});

test("git's own files can't be written, and unusable paths are named as such", async () => {
  const { run, workspace } = workBench();
  symlinkSync("loop", `${workspace}/loop`);
  await expect(run(write, { filePath: ".git/hooks/pre-commit", content: "x" })).rejects.toThrow(/inside \.git/);
  expect(existsSync(`${workspace}/.git`)).toBe(false);
  for (const filePath of ["loop", "a\0b", "x".repeat(300)]) {
    await expect(run(read, { filePath })).rejects.toThrow(/not a usable path/);
  }
});

test.runIf(process.platform === "linux")("a folder swapped for a link after the check is not followed", async () => {
  const { workspace, put } = withLinks();
  put("sub/secret.txt", "harmless");
  const resolved = await resolveInWorkspace(workspace, "sub/secret.txt");
  renameSync(`${workspace}/sub`, `${workspace}/old`);
  renameSync(`${workspace}/folder-link`, `${workspace}/sub`);
  await expect(openResolved(resolved)).rejects.toThrow(/outside the workspace/);
});
