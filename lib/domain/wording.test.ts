import { expect, test } from "vitest";
import { wordingKey } from "./wording";

test.each([
  ["Check Mom’s e-mail!", "check  moms email", true],
  ["喝水，休息１０分钟。", "喝水 休息 10 分钟", true],
  ["Take 1.5 mg", "Take 15 mg", false],
  ["Rooms 1 2", "Rooms 12", false],
  ["Warn at -5", "Warn at 5", false],
  ["Learn C++", "Learn C#", false],
  ["💧", "💊", false],
  ["?", "!", false],
])("%s and %s are worded alike: %s", (one, other, alike) => {
  expect(wordingKey(one) === wordingKey(other)).toBe(alike);
});
