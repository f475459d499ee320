import { z } from "zod";
import { translationFields } from "@/lib/i18n/translated";

export const HealthCause = z.enum(["database", "no_worker", "disk_full", "schedules_stalled", "runs_stalled"]);
export type HealthCause = z.infer<typeof HealthCause>;

export const Health = z.object({
  ok: z.boolean(),
  database: z.boolean(),
  workers: z.number(),
  cause: HealthCause.optional().describe("Unless it is ok"),
  message: z.string().optional().describe("The cause in words"),
  ...translationFields("message", () => z.string().optional()),
});
export type Health = z.infer<typeof Health>;
