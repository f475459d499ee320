import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The headless shell comes first: it draws no window around a page, which makes each new context several times cheaper. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_APPS = ["Chromium", "Google Chrome"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

/** CHROMIUM_PATH, or an installed browser. Without one Playwright uses its own. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM_PATH || [...onPath, ...MAC_APPS].find((path) => existsSync(path));
}
