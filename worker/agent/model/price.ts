import { calcPrice, type PriceCalculationResult, type Usage } from "@pydantic/genai-prices";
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

export function contextWindow(target: ModelTarget): number | null {
  return lookUp(target, {})?.model.context_window ?? null;
}

/** A compatible model is priced by who serves it: the same name on a local server costs something else. */
function lookUp(target: ModelTarget, usage: Usage): PriceCalculationResult {
  if (target.provider !== "compatible") return calcPrice(usage, target.model, { providerId: target.provider });
  return target.baseUrl ? calcPrice(usage, target.model, { providerApiUrl: target.baseUrl }) : null;
}
