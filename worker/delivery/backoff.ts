import { LIMITS } from "@/lib/domain/limits";
import type { Stalled, Turn } from "@/lib/engine/cards/deliveries";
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

/** A stalled card that failed this recently isn't tried again just to keep the order. */
const JUST_TRIED_MS = 1000;

/**
 * Which of a channel's cards to try next, and when. Its oldest stalled one goes ahead of its backoff: before a later
 * card, so that they arrive in order, and otherwise after a tenth of the time that it has waited, from 30 s to 10 minutes.
 */
export function chooseTry(
  turn: Turn,
  oldest: Stalled | undefined,
  now: Date,
): { delivery: Turn | Stalled; at: number } {
  const usual = { delivery: turn, at: turn.dueAt.getTime() };
  if (!oldest) return usual;
  const failedAt = oldest.failedAt.getTime();
  if (turn.dueAt <= now) {
    const goesFirst = oldest.createdAt < turn.createdAt && failedAt + JUST_TRIED_MS <= now.getTime();
    return goesFirst ? { ...usual, delivery: oldest } : usual;
  }
  const at = failedAt + Math.min(Math.max((failedAt - oldest.createdAt.getTime()) / 10, 30_000), 600_000);
  return at < usual.at ? { delivery: oldest, at } : usual;
}
