import { z } from "zod";
import { Text } from "@/lib/commands/fields";
import { defineTool } from "@/lib/commands/tools/command-tool";

/** Changes nothing itself: the loop fails a run whose last step made this call. */
export const reportFailure = defineTool({
  name: "report_failure",
  description: "End this task as failed, when you couldn't do what was asked. Use it instead of a final message.",
  effects: ["report"],
  schema: z.object({ why: Text.describe("For the user: what went wrong, and what was and wasn't done") }),
  handler: async () => ({ text: "The task ends as failed." }),
});
