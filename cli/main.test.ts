import { build } from "esbuild";
import { expect, test } from "vitest";
import { bundleOptions } from "@/scripts/build.js";

test("what every command loads at its start holds no schema library, database driver or archiver", async () => {
  const { metafile } = await build({ ...bundleOptions("cli"), write: false, metafile: true });
  const loaded = new Set(["cli/main.ts"]);
  for (const file of loaded) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? []) if (kind !== "dynamic-import") loaded.add(path);
  }
  expect(loaded).toContain("cli/terminal.ts");
  expect([...loaded].filter((file) => /^node_modules\/(zod|pg|tar|@prisma)\//.test(file))).toEqual([]);
});
