import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { bundleOptions } from "@/scripts/build.js";
import { ROOT } from "@/scripts/stamp.js";

/** Builds the worker as the product does, but into a folder of its own, so that runs don't disturb each other. */
export async function bundleWorker(plugins: Plugin[] = []): Promise<string> {
  mkdirSync(join(ROOT, ".cache"), { recursive: true });
  const outdir = mkdtempSync(join(ROOT, ".cache", "worker-"));
  process.once("exit", () => rmSync(outdir, { recursive: true, force: true }));
  await build({ ...bundleOptions("worker"), outdir, plugins });
  return join(outdir, "worker.js");
}
