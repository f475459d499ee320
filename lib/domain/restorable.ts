import { LIMITS } from "./limits";

const WINDOW_MS = LIMITS.restoreDays * 86_400_000;

/** A schedule that was deleted before this can no longer be restored. */
export function restorableSince(now: Date): Date {
  return new Date(now.getTime() - WINDOW_MS);
}

export function restorableUntil(deletedAt: Date): Date {
  return new Date(deletedAt.getTime() + WINDOW_MS);
}
