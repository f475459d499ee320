import { LIMITS } from "./limits";

export const OUTAGE_WAIT_MS = LIMITS.outageHours * 3_600_000;

/** When to try a provider that has been down since `since`: after a twentieth of that time, from 10 s to a minute. */
export function nextProbe(since: Date, now: Date, retryAfterMs: number | null = null): Date {
  const usual = Math.min(Math.max((now.getTime() - since.getTime()) / 20, 10_000), 60_000);
  return new Date(now.getTime() + Math.min(Math.max(usual, retryAfterMs ?? 0), OUTAGE_WAIT_MS));
}
