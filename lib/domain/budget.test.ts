import { expect, test } from "vitest";
import { judgeBudget, sharedLimits } from "./budget";

const NOTHING = { budget: null, treeSpent: 0, treeHeld: 0, daySpent: 0, dayHeld: 0, daySpentUsd: 0, dayHeldUsd: 0 };
const PRICED = { inputTokens: 1000, inputUsd: 0.25, usdPerOutputToken: 1 / 4096, cutAt: null };
const UNPRICED = { ...PRICED, inputUsd: null, usdPerOutputToken: 0 };
const OUTGROWN = { ...PRICED, cutAt: 8000 };
const go = (outputLimit) => ({ kind: "go", outputLimit });
const stop = (cause?) => ({ kind: "stop", cause });

test.each([
  ["no limit", PRICED, {}, {}, go(32_768)],
  ["little left", PRICED, { budget: 5000, treeSpent: 3000 }, {}, go(1000)],
  ["no room for a reply", PRICED, { budget: 5000, treeSpent: 3900 }, {}, stop()],
  ["held by others", PRICED, { budget: 9000, treeHeld: 6000 }, {}, { kind: "wait" }],
  ["alone, all the room", PRICED, {}, { dailyTokens: 31_000 }, go(30_000)],
  ["beside others, a share", PRICED, { dayShared: true }, { dailyTokens: 81_000 }, go(10_000)],
  ["a share is enough for a usual reply", PRICED, { dayShared: true }, { dailyTokens: 11_000 }, go(4096)],
  ["a second try takes all", OUTGROWN, { dayShared: true }, { dailyTokens: 41_000 }, go(40_000)],
  ["a second try waits for it", OUTGROWN, { dayHeld: 9000 }, { dailyTokens: 41_000 }, { kind: "wait" }],
  ["a second try needs more than the first", OUTGROWN, { budget: 10_000 }, {}, stop()],
  ["a cap of 0", PRICED, {}, { dailyTokens: 0 }, stop("spent")],
  ["too large for the rest", PRICED, { daySpent: 2000 }, { dailyTokens: 3000 }, stop("too large")],
  ["dollars left", PRICED, { daySpentUsd: 0.5 }, { dailyUsd: 1 }, go(1024)],
  ["dollars held", PRICED, { dayHeldUsd: 9 }, { dailyUsd: 10 }, { kind: "wait" }],
  ["an unknown price under the cap", UNPRICED, { daySpentUsd: 0.99 }, { dailyUsd: 1 }, go(32_768)],
  ["an unknown price at the cap", UNPRICED, { daySpentUsd: 1 }, { dailyUsd: 1 }, stop("spent")],
])("%s", (_name, call, spending, caps, verdict) => {
  const limits = sharedLimits(call, { ...NOTHING, ...spending }, { dailyTokens: null, dailyUsd: null, ...caps });
  const { failure, ...judged } = judgeBudget(call, limits);
  expect({ ...judged, cause: failure?.hold?.cause }).toEqual(verdict);
});
