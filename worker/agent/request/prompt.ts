import type { Turn } from "@/lib/domain/transcript";
import type { Step } from "@/worker/agent/step";
import { toTurns } from "@/worker/agent/transcript";
import type { Prompt } from "./send";

const SUM_UP =
  "You have used up your steps, and your tools are off. Write a summary now: what you found or did, and what remains.";

/** An instruction for this request only. It is not stored. */
function closingNote({ stepsLeft }: Step, turns: Turn[]): string | null {
  if (stepsLeft <= 1) return SUM_UP;
  // A retried turn may end in the model's own words, which a provider would take as text to complete.
  const end = turns.at(-1);
  return end?.role === "assistant" && end.results.length === 0 ? "Go on from where you stopped." : null;
}

/** What the model is sent for its next reply. */
export function buildPrompt(step: Step): Prompt {
  const { agent } = step;
  const turns = toTurns(step.transcript);
  const note = closingNote(step, turns);
  return {
    system: agent.system,
    turns: note ? [...turns, { role: "user", parts: [{ type: "text", text: note }] }] : turns,
    tools: agent.specs,
    toolsOff: step.stepsLeft <= 1,
    temperature: agent.type?.temperature ?? undefined,
  };
}
