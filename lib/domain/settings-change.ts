import { z } from "zod";
import { ConnectionChange } from "./connection";
import { LIMITS } from "./limits";
import { ModelId, PROVIDERS } from "./model-target";
import { PriceOverride } from "./wire/settings";

const DAY = 24 * 3600;

const SearchChange = z.strictObject({
  kind: z.enum(["searxng", "brave", "tavily"]),
  url: z.string().max(2000).optional().describe("For searxng"),
  api_key: z.string().max(4000).optional().describe("For brave and tavily; left out, the saved key stays"),
});
export type SearchChange = z.infer<typeof SearchChange>;

/** What is left out stays as it is, and null clears. */
export const SettingsChange = z
  .strictObject({
    model: ModelId.nullable(),
    fallback_model: ModelId.nullable(),
    providers: z.partialRecord(z.enum(PROVIDERS), ConnectionChange.nullable()).describe("Null forgets a provider"),
    context_window: z.int().min(2048).max(100_000_000).nullable(),
    prices: z
      .record(ModelId, PriceOverride)
      .refine((prices) => Object.keys(prices).length <= LIMITS.priceOverrides, {
        error: `At most ${LIMITS.priceOverrides} prices`,
      })
      .describe("Replaces them all"),
    workspace: z.string().max(4096).nullable(),
    daily_tokens: z.int().min(0).max(1e15).nullable().describe("Null lifts the cap; 0 allows nothing"),
    daily_usd: z.number().min(0).max(1e9).nullable().describe("Null lifts the cap; 0 allows nothing"),
    delegation_depth: z.int().min(1).max(4),
    task_timeout_seconds: z
      .int()
      .min(1)
      .max(7 * DAY),
    model_silence_seconds: z.int().min(1).max(3600),
    approval_timeout_seconds: z
      .int()
      .min(1)
      .max(30 * DAY),
    retention_days: z.int().min(1).max(36_500).nullable(),
    search: SearchChange.nullable(),
    mcp_servers: z
      .union([z.string().max(LIMITS.mcpConfigChars), z.record(z.string(), z.unknown())])
      .nullable()
      .describe("The usual mcpServers JSON, as an object or as text. Replaces them all"),
  })
  .partial();
export type SettingsChange = z.infer<typeof SettingsChange>;
