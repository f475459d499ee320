import { expect, test } from "vitest";
import { judgeBudget } from "./budget";

const NOTHING = { budget: null, treeSpent: 0, treeHeld: 0, daySpent: 0, dayHeld: 0, daySpentUsd: 0, dayHeldUsd: 0 };
const PRICED = { inputTokens: 1000, inputUsd: 0.25, usdPerOutputToken: 1 / 4096 };
const UNPRICED = { inputTokens: 1000, inputUsd: 0, usdPerOutputToken: 0 };

test.each([
  ["no limit", PRICED, {}, {}, { kind: "go" }],
  ["little left", PRICED, { budget: 5000, treeSpent: 3000 }, {}, { kind: "go", maxOutputTokens: 1000 }],
  ["no room for a reply", PRICED, { budget: 5000, treeSpent: 3900 }, {}, { kind: "stop", daily: false }],
  ["held by others", PRICED, { budget: 9000, treeHeld: 6000 }, {}, { kind: "wait" }],
  ["a cap of 0", PRICED, {}, { dailyTokens: 0 }, { kind: "stop", daily: true }],
  ["dollars left", PRICED, { daySpentUsd: 0.5 }, { dailyUsd: 1 }, { kind: "go", maxOutputTokens: 1024 }],
  ["dollars held", PRICED, { dayHeldUsd: 9 }, { dailyUsd: 10 }, { kind: "wait" }],
  ["an unknown price under the cap", UNPRICED, { daySpentUsd: 0.99 }, { dailyUsd: 1 }, { kind: "go" }],
  ["an unknown price at the cap", UNPRICED, { daySpentUsd: 1 }, { dailyUsd: 1 }, { kind: "stop", daily: true }],
])("%s", (_name, call, spending, caps, verdict) => {
  const judged = judgeBudget(call, { ...NOTHING, ...spending }, { dailyTokens: null, dailyUsd: null, ...caps });
  expect({ ...judged, failure: undefined }).toEqual(verdict);
});
