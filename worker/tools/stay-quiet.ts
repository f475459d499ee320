import { z } from "zod";
import { defineTool } from "@/lib/commands/tools/command-tool";

/** Changes nothing itself: the loop reviews a run whose last step made this call and met no error, then ends it. */
export const stayQuiet = defineTool({
  name: "stay_quiet",
  description:
    "End this run without notifying the user, when there is nothing new to tell. Never use it to hide a problem.",
  effects: ["report"],
  schema: z.object({ why: z.string() }),
  handler: async () => ({ text: "This run gives no card, unless another call of this step failed." }),
});
