import { parseAmount } from "@/lib/domain/amount";

/** Reads "50", "20,000" or "20k". Blank is not given; anything else is NaN, which the server refuses by its field. */
export function countOf(typed: string): number | undefined {
  if (typed.trim() === "") return undefined;
  // The API would read 0 as "no limit".
  return (!typed.normalize("NFKC").includes("$") && parseAmount(typed, true)) || NaN;
}
