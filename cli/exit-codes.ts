import { isRefusal } from "@/lib/domain/errors";

export const EXIT = {
  /** It was tried, and failed: a task, a check, a start. */
  failed: 1,
  /** An argument, a variable or a file has to change. */
  usage: 2,
  /** The app or the database can't be reached. */
  unavailable: 3,
} as const;

export function exitCodeOf(error: unknown): number {
  if (!isRefusal(error)) return (error as NodeJS.ErrnoException).code === "ENOENT" ? EXIT.usage : EXIT.failed;
  if (error.code === "unavailable") return EXIT.unavailable;
  return ["invalid", "not_found", "too_large", "unauthorized"].includes(error.code) ? EXIT.usage : EXIT.failed;
}
