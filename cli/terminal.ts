import { createInterface } from "node:readline/promises";
import { type ErrorCode, Refusal } from "@/lib/domain/errors";
import { CLI } from "@/lib/i18n/catalogue";
import type { cli } from "@/lib/i18n/en";
import { inEachLocale, isLocale, type Locale } from "@/lib/i18n/locales";
import { type KeyOf, render, type ValuesOf } from "@/lib/i18n/render";

export type CliKey = KeyOf<typeof cli>;
export type CliValues<Key extends CliKey> = ValuesOf<typeof cli, Key>;

/** The language of a POSIX locale such as `zh_CN.UTF-8`, if Belfry speaks it. */
export function locale(): Locale {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  const language = (LC_ALL || LC_MESSAGES || LANG)?.toLowerCase().split(/[^a-z]/)[0];
  return isLocale(language) ? language : "en";
}

/** A message in the terminal's language. */
export function t<Key extends CliKey>(key: Key, ...[values]: CliValues<Key>): string {
  return render(CLI[locale()], locale(), key, values);
}

/** Progress and warnings go to stderr, which keeps stdout for what a script would read. */
export function note<Key extends CliKey>(key: Key, ...values: CliValues<Key>): void {
  console.error(t(key, ...values));
}

/** Ends a command with one line and no stack. */
export function problem<Key extends CliKey>(code: ErrorCode, key: Key, ...[values]: CliValues<Key>): Refusal {
  const words = inEachLocale((language) => render(CLI[language], language, key, values));
  return new Refusal(code, words);
}

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

export async function confirm<Key extends CliKey>(question: Key, ...values: CliValues<Key>): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    const answer = await terminal.question(`${t(question, ...values)} [y/N] `);
    return ["y", "yes", t("system.yes")].includes(answer.trim().toLowerCase());
  } finally {
    terminal.close();
  }
}
