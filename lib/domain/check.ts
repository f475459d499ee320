import type { Words } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";
import type { PassedCheck } from "./wire/task";

export function hasCheck(work: { checkCommand: string | null; checkFrozen: string[] }): boolean {
  return work.checkCommand !== null || work.checkFrozen.length > 0;
}

/** What was checked, a line each: a few words, then the command or the globs. */
export function checkLines({ command, frozen, frozen_files: count }: PassedCheck): { lead: Words; code: string }[] {
  return [
    ...(command === null ? [] : [{ lead: words("review.passed.command"), code: command }]),
    ...(frozen.length === 0 ? [] : [{ lead: words("review.passed.frozen", { count }), code: frozen.join(", ") }]),
  ];
}
