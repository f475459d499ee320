import { LIMITS } from "@/lib/domain/limits";
import type { Retry } from "./adapter";

/** After the first failure, the second, and so on: about eight hours in all. */
const WAIT_SECONDS = [2, 10, 30, 120, 600, 1800, 3600, 7200, 14_400];

/** When to try again, or null to give up. A wait that the service asks for replaces the backoff. */
export function nextAttempt(delivery: { attempts: number; createdAt: Date }, retry: Retry, now: Date): Date | null {
  if (retry === false || delivery.attempts >= LIMITS.deliveryAttempts) return null;
  const usualSeconds = WAIT_SECONDS[Math.min(delivery.attempts, WAIT_SECONDS.length) - 1] ?? 0;
  const due = now.getTime() + (retry === true ? usualSeconds * 1000 : Math.ceil(retry));
  // This also bounds the queue of a channel that stays down.
  return due <= delivery.createdAt.getTime() + LIMITS.deliveryHours * 3_600_000 ? new Date(due) : null;
}
