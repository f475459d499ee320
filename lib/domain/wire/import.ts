import { z } from "zod";
import { Schedule } from "./schedule";

export const ImportSource = z.enum(["finchbot", "nanobot", "openclaw", "belfry"]);
export type ImportSource = z.infer<typeof ImportSource>;

export const ImportResult = z.object({
  source: ImportSource,
  imported: z.array(Schedule).describe("All paused. After a dry run none of them exists."),
  skipped: z.array(z.object({ name: z.string(), why: z.string() })),
});
export type ImportResult = z.infer<typeof ImportResult>;
