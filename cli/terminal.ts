import { createInterface } from "node:readline/promises";
import { type ErrorCode, Refusal } from "@/lib/domain/errors";
import type { Locale, Words } from "@/lib/i18n/locales";

export function locale(): Locale {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return /^zh/i.test(LC_ALL || LC_MESSAGES || LANG || "") ? "zh" : "en";
}

/** Picks the terminal's language. */
export function t(en: string, zh: string): string {
  return locale() === "zh" ? zh : en;
}

/** Progress and warnings go to stderr, which keeps stdout for what a script would read. */
export function note(en: string, zh: string): void {
  console.error(t(en, zh));
}

/** Ends a command with one line and no stack. */
export function problem(en: string, zh: string, code: ErrorCode = "unavailable"): Refusal {
  return new Refusal(code, { en, zh });
}

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

export async function confirm(question: Words): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^(y|yes|是)$/i.test((await terminal.question(`${question[locale()]} [y/N] `)).trim());
  } finally {
    terminal.close();
  }
}
