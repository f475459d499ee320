import { createHash, timingSafeEqual } from "node:crypto";
import { type Refusal, refusal } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { config } from "./config";

/** A token this long can't be guessed, so others' wrong guesses needn't shut its owner out. */
const UNGUESSABLE_LENGTH = 24;
const WINDOW_MS = 60_000;

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

/** Takes the same time wherever the two differ, and whatever their lengths. */
export function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(digest(given), digest(expected));
}

export function bearerOf(authorization: string | null | undefined): string | null {
  return /^bearer\s+(\S+)$/i.exec(authorization?.trim() ?? "")?.[1] ?? null;
}

function noToken(): Refusal {
  return refusal("unauthorized", "host.token.missing");
}

function wrongToken(): Refusal {
  return refusal("unauthorized", "host.token.wrong");
}

function tooManyGuesses(): Refusal {
  return refusal("rate_limited", "host.token.tooManyGuesses");
}

/**
 * Returns a check of tokens that limits wrong ones. It counts for all callers together, since an address is only
 * a header's claim. A program that keeps sending one stale token makes a single guess.
 */
export function tokenGate(caller: "person" | "program"): (given: string | null) => Refusal | null {
  let guesses: { digest: Buffer; at: number }[] = [];
  return (given) => {
    if (!given) return noToken();
    const { token } = config();
    guesses = guesses.filter((guess) => guess.at > Date.now() - WINDOW_MS);
    const shut = guesses.length >= LIMITS.tokenGuessesPerMinute;
    if (sameSecret(given, token) && (!shut || token.length >= UNGUESSABLE_LENGTH)) return null;
    if (shut) return tooManyGuesses();
    const guess = { digest: digest(given), at: Date.now() };
    if (caller === "person" || !guesses.some((earlier) => earlier.digest.equals(guess.digest))) guesses.push(guess);
    return wrongToken();
  };
}
