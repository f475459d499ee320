import { z } from "zod";

export const Trigger = z.object({
  path: z.string().nullable().describe("The secret address, from the root; null when there is no trigger"),
  url: z.string().nullable().describe("The same under BELFRY_URL, when that is set"),
  signed: z.boolean().describe("Requests must carry GitHub's X-Hub-Signature-256"),
  secret_lost: z.boolean().describe("The secret was saved under another BELFRY_SECRET, and must be entered again"),
});
export type Trigger = z.infer<typeof Trigger>;

export const TriggerAnswer = z.object({
  outcome: z.enum(["fired", "duplicate", "ping"]),
  task_id: z.string().nullable().describe("For a duplicate, the task that the first request started"),
});
export type TriggerAnswer = z.infer<typeof TriggerAnswer>;
