// These scripts run before TypeScript or an ICU formatter is installed, so their part of the catalogue is plain JSON.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./stamp.js";

/**
 * @param {keyof typeof import("../lib/i18n/en/scripts.json")} key
 * @param {Record<string, string>} [values] What to put in for each `{name}`.
 * @returns {string} The message in the terminal's language, if the catalogue has that language.
 */
export function t(key, values = {}) {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  const [language = ""] = (LC_ALL || LC_MESSAGES || LANG || "").toLowerCase().split(/[^a-z]/);
  /** @param {string} locale */
  const fileOf = (locale) => join(ROOT, "lib", "i18n", locale, "scripts.json");
  /** @type {Record<typeof key, string>} */
  const messages = JSON.parse(readFileSync(fileOf(existsSync(fileOf(language)) ? language : "en"), "utf8"));
  return messages[key].replace(/\{(\w+)\}/g, (placeholder, name) => values[name] ?? placeholder);
}
