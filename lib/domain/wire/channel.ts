import { z } from "zod";
import { Language } from "../channel/config";
import { CHANNEL_KINDS } from "../channel/kinds";
import { Attempt } from "./attempt";
import { Delivery } from "./card";
import { Time } from "./task";

export const Channel = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(CHANNEL_KINDS),
  language: Language.describe("Of the headings, and of what Belfry itself writes"),
  is_default: z.boolean().describe("It gets every card whose schedule names no channels"),
  config: z.record(z.string(), z.string()).describe("The fields that aren't secret"),
  secrets: z.array(z.string()).describe("The names of the secret fields that are saved"),
  secrets_lost: z.boolean().describe("They were saved under another BELFRY_SECRET, and must be entered again"),
  damaged: z.boolean().describe("Its stored details can't be read, and must be entered again"),
  waiting: z.number().describe("Cards still to be sent"),
  undelivered: z.number().describe("Cards that it gave up on"),
  last_attempt: Attempt.nullable().describe("The last card or test sent with its present config"),
  last_delivery: Delivery.extend({ at: Time }).nullable().describe("The latest that was attempted"),
});
export type Channel = z.infer<typeof Channel>;
