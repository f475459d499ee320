import { expect, test } from "vitest";
import { countOf } from "./count";

test("a count is read as people write it, and what is unclear or zero is never taken for blank", () => {
  expect(["20k", " 20 K ", "20,000", "２００００", "0.02m", "2万"].map(countOf)).toEqual(Array(6).fill(20_000));
  expect(countOf(" ")).toBeUndefined();
  expect(["lots", "0", "-5", "1,5", "20.000", "$5", "2.5"].map(countOf)).toEqual(Array(7).fill(NaN));
});
