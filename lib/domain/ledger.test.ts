import { expect, test } from "vitest";
import { type Counts, daysEnding, goesUnused, ledgerOf } from "./ledger";

function counts(given: Partial<Counts>): Counts {
  const spend = { inputTokens: 0, outputTokens: 0, cachedTokens: 0, costUsd: 0, unpriced: 0 };
  const outcomes = { completed: 0, failed: 0, cancelled: 0, seconds: 0, used: 0, redone: 0, unread: 0, keptOut: 0 };
  return { ...spend, ...outcomes, ...given };
}

test("one call without a price makes the cost unknown, and keeps the part that is known", () => {
  const priced = [counts({ costUsd: 0.1 }), counts({ costUsd: 0.2 })];
  expect(ledgerOf(priced).cost_usd).toBe(0.3);
  expect(ledgerOf([...priced, counts({ unpriced: 5 })])).toMatchObject({ cost_usd: null, priced_usd: 0.3 });
});

test("rates leave cancelled tasks out, and are null when there is nothing to rate", () => {
  const ledger = ledgerOf([counts({ completed: 3, failed: 1, cancelled: 9, used: 1, redone: 2, unread: 1 })]);
  expect(ledger).toMatchObject({ success_rate: 0.75, adoption_rate: 0.25 });
  expect(ledgerOf([counts({ cancelled: 1 })])).toMatchObject({ success_rate: null, adoption_rate: null });
});

test.each([
  [7, 2, 1, true],
  [71, 29, 0, false],
  [0, 0, 1, true],
  [0, 0, 0, false],
])("%i used, %i redone and %i unread: flagged is %s", (used, redone, unread, flagged) => {
  expect(goesUnused({ used, redone, unread })).toBe(flagged);
});

test("days run across a month's end and a leap day", () => {
  expect(daysEnding("2028-03-01", 3)).toEqual(["2028-02-28", "2028-02-29", "2028-03-01"]);
});
