import { z } from "zod";
import { translationFields } from "@/lib/i18n/translated";
import { Time } from "./task";

/** The last use of a model or a channel, as it is set up now. */
export const Attempt = z.object({
  error: z.string().nullable().describe("Null if it worked"),
  ...translationFields("error", () => z.string().nullable()),
  test: z.boolean().describe("A test, as opposed to real work"),
  at: Time,
});
export type Attempt = z.infer<typeof Attempt>;
