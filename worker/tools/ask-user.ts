import { z } from "zod";
import { Name } from "@/lib/commands/fields";
import { defineTool, requireAgent } from "@/lib/commands/tools/command-tool";
import { LIMITS } from "@/lib/domain/limits";
import type { ToolResult } from "@/lib/domain/transcript";
import { askQuestion } from "@/lib/engine/questions/ask";
import { loadSettings } from "@/lib/queries/settings";

const UNANSWERED =
  "The question expired unanswered. Don't ask it again or guess the answer: do only what doesn't depend on it, " +
  "and say what is still undecided.";

/** The call stays open until the question is closed, and is made again each time that its run wakes. */
export const askUser = defineTool({
  name: "ask_user",
  description:
    "Ask the user for a decision or a fact that you can't find out, and wait. Their answer is this call's result.",
  effects: ["ask"],
  schema: z.object({
    question: z.string().trim().min(1).max(LIMITS.questionChars).describe("Plain text, clear without any context"),
    options: z.array(Name).max(LIMITS.questionOptions).optional().describe("Short answers to choose from"),
  }),
  async handler(tx, { question, options = [] }, actor): Promise<ToolResult | null> {
    const { thread, callId } = requireAgent(actor);
    const { approvalTimeoutSeconds } = await loadSettings(tx);
    const asked = { callId, text: question, options: [...new Set(options)] };
    const { status, answer } = await askQuestion(tx, thread, asked, approvalTimeoutSeconds);
    if (status === "open") return null;
    return answer === null ? { text: UNANSWERED, isError: true, stopped: "unanswered" } : { text: answer };
  },
});
