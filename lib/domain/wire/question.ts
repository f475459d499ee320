import { z } from "zod";
import { Time } from "./task";

export const Question = z.object({
  id: z.string(),
  task_id: z.string(),
  conversation_id: z.string(),
  question: z.string(),
  options: z.array(z.string()).describe("Suggested answers. Any other text is accepted too"),
  status: z.enum(["open", "answered", "expired", "withdrawn"]),
  answer: z.string().nullable(),
  created_at: Time,
  expires_at: Time,
});
export type Question = z.infer<typeof Question>;
