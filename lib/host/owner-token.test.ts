import { afterEach, expect, test, vi } from "vitest";
import { LIMITS } from "@/lib/domain/limits";
import { resetConfig } from "./config";
import { tokenGate } from "./owner-token";

function gateFor(token: string, caller: "person" | "program") {
  vi.useFakeTimers();
  vi.stubEnv("BELFRY_TOKEN", token);
  resetConfig();
  const gate = tokenGate(caller);
  return (given: string | null) => gate(given)?.code ?? "in";
}

function guess(check: (given: string) => string, make: (turn: number) => string) {
  return new Set(Array.from({ length: LIMITS.tokenGuessesPerMinute }, (_, turn) => check(make(turn))));
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  resetConfig();
});

test("guessing a short token stops at the limit, even with the right guess, until a minute has passed", () => {
  const check = gateFor("hunter22", "program");
  expect(guess(check, (turn) => `hunter${turn}`)).toEqual(new Set(["unauthorized"]));
  expect([check("hunter21"), check("hunter22"), check(null)]).toEqual(["rate_limited", "rate_limited", "unauthorized"]);
  vi.advanceTimersByTime(60_000);
  expect(check("hunter22")).toBe("in");
});

test("wrong guesses never shut out a token that is too long to guess", () => {
  const token = "f".repeat(48);
  const check = gateFor(token, "person");
  guess(check, () => "wrong");
  expect([check("wrong"), check(token)]).toEqual(["rate_limited", "in"]);
});

test("a script that repeats one stale token doesn't shut out the others", () => {
  const check = gateFor("hunter22", "program");
  guess(check, () => "stale");
  expect([check("stale"), check("hunter22")]).toEqual(["unauthorized", "in"]);
});
