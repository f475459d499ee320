import { z } from "zod";
import { LIMITS } from "../limits";

const Days = z.number().int().min(1).max(LIMITS.insightDays);

export const InsightsQuery = z.object({ days: Days.default(30).describe("Today and the days before it") });
export const ExportQuery = z.object({ days: Days.optional().describe("As for the insights; every task unless given") });

export const Spend = z.object({
  input_tokens: z.number().describe("Includes the cached ones"),
  output_tokens: z.number(),
  cached_tokens: z.number(),
  cost_usd: z.number().nullable().describe("Null when any call had no known price"),
  priced_usd: z.number().describe("The cost of the calls that had one"),
  unpriced_tokens: z.number(),
});
export type Spend = z.infer<typeof Spend>;

export const Ledger = Spend.extend({
  completed: z.number(),
  failed: z.number(),
  cancelled: z.number(),
  seconds: z.number(),
  success_rate: z.number().nullable().describe("Completed, of those that completed or failed"),
  used: z.number(),
  redone: z.number(),
  unread: z.number(),
  adoption_rate: z
    .number()
    .nullable()
    .describe("Used, of the delegated results. Inferred from what the parent did next"),
  kept_out_tokens: z.number().describe("Context that subagents held in their parents' place"),
});
export type Ledger = z.infer<typeof Ledger>;

export const Insights = z.object({
  tz: z.string().describe("The zone in which days begin"),
  total: Ledger.describe("Spend includes chat; outcomes are of tasks"),
  days: z.array(z.object({ day: z.iso.date(), tasks: Ledger, chat: Spend })).describe("Oldest first, none left out"),
  types: z.array(Ledger.extend({ name: z.string(), flagged: z.boolean().describe("30% or more went unused") })),
  schedules: z
    .array(Ledger.extend({ id: z.string(), name: z.string(), exists: z.boolean() }))
    .describe("Those that spent most"),
});
export type Insights = z.infer<typeof Insights>;
