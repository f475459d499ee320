import { calcPrice, type PriceCalculationResult, type Usage } from "@pydantic/genai-prices";
import { isNearby } from "@/lib/domain/address";
import type { PlannedCall } from "@/lib/domain/budget";
import type { ModelTarget, Price } from "@/lib/domain/settings";

export interface TokenCounts {
  /** Includes those read from the cache and those written to it. */
  inputTokens: number;
  outputTokens: number;
  cachedTokens: number;
  cacheWriteTokens?: number;
}

/** Anthropic's surcharge for writing to its five-minute cache. */
const CACHE_WRITE_FACTOR = 1.25;

/** Dollars, or null when the price is unknown. */
export function costOf(target: ModelTarget, price: Price | undefined, counts: TokenCounts): number | null {
  const { inputTokens, outputTokens } = counts;
  const read = Math.min(counts.cachedTokens, inputTokens);
  const written = Math.min(counts.cacheWriteTokens ?? 0, inputTokens - read);
  if (price) {
    const surcharge = target.provider === "anthropic" ? written * (CACHE_WRITE_FACTOR - 1) : 0;
    const input = (inputTokens - read + surcharge) * price.input + read * (price.cached ?? price.input);
    return (input + outputTokens * price.output) / 1e6;
  }
  const found = lookUp(target, {
    input_tokens: inputTokens,
    output_tokens: outputTokens,
    cache_read_tokens: read,
    cache_write_tokens: written,
  });
  if (!found) return null;
  // The library sums an empty price list to 0, which is true only of a model that says it is free.
  return found.model_price.input_mtok !== undefined || target.model.endsWith(":free") ? found.total_price : null;
}

type Rates = { input: number; output: number } | null;

/** Prices change at thresholds of the prompt's size that are multiples of this. */
const TIER_TOKENS = 8000;
const RATES_KEPT = 500;
const rates = new Map<string, Rates>();

function ratesOf(target: ModelTarget, price: Price | undefined, inputTokens: number): Rates {
  const cost = (outputTokens: number, cacheWriteTokens: number): number | null =>
    costOf(target, price, { inputTokens, outputTokens, cachedTokens: 0, cacheWriteTokens });
  const input = cost(0, 0);
  if (input === null) return null;
  return {
    input: Math.max(input, cost(0, inputTokens) ?? 0) / inputTokens,
    output: ((cost(1e6, 0) ?? 0) - input) / 1e6,
  };
}

/** The most that a call may cost. The rates are kept for the hour, since a look-up is slow and some prices follow the clock. */
export function priceCall(
  target: ModelTarget,
  price: Price | undefined,
  inputTokens: number,
  now: Date,
): Pick<PlannedCall, "inputUsd" | "usdPerOutputToken"> {
  const tier = (Math.floor(inputTokens / TIER_TOKENS) + 1) * TIER_TOKENS;
  const key = JSON.stringify([target.id, target.baseUrl, price, tier, now.toISOString().slice(0, 13)]);
  if (rates.size >= RATES_KEPT) rates.clear();
  if (!rates.has(key)) rates.set(key, ratesOf(target, price, tier));
  const found = rates.get(key);
  return { inputUsd: found ? found.input * inputTokens : null, usdPerOutputToken: found?.output ?? 0 };
}

/** Whether someone may bill for it. A compatible server on one's own network is taken to be one's own. */
export function isHosted({ provider, baseUrl }: ModelTarget): boolean {
  return provider !== "compatible" || !baseUrl || !URL.canParse(baseUrl) || !isNearby(new URL(baseUrl));
}

export function contextWindow(target: ModelTarget): number | null {
  return lookUp(target, {})?.model.context_window ?? null;
}

/** A compatible model is priced by who serves it: the same name on a local server costs something else. */
function lookUp(target: ModelTarget, usage: Usage): PriceCalculationResult {
  if (target.provider !== "compatible") return calcPrice(usage, target.model, { providerId: target.provider });
  return target.baseUrl ? calcPrice(usage, target.model, { providerApiUrl: target.baseUrl }) : null;
}
