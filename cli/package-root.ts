import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Found by looking upwards, since this code runs from dist/ in the product and from cli/ in tests. */
function rootAbove(folder: string): string {
  return existsSync(join(folder, "package.json")) ? folder : rootAbove(dirname(folder));
}

export const PACKAGE_ROOT = rootAbove(dirname(fileURLToPath(import.meta.url)));

export const VERSION = (JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")) as { version: string })
  .version;

/** An installed package has neither the sources nor the scripts that build them. */
export const IN_CHECKOUT = existsSync(join(PACKAGE_ROOT, "cli", "main.ts"));
