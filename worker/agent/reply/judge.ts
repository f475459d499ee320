import { failures, type Outcome } from "@/lib/domain/failures";
import { callsOf, textOf } from "@/lib/domain/transcript";
import type { ModelReply } from "@/worker/agent/model/types";
import type { Step } from "@/worker/agent/step";

export type Verdict = { kind: "calls" } | { kind: "empty" } | { kind: "final"; outcome: Outcome };

/** Decides what a reply means for its run. Only an answer that the model finished by itself is a success. */
export function judgeReply(step: Step, reply: ModelReply): Verdict {
  const result = textOf(reply.parts).trim();
  const final = (outcome: Outcome): Verdict => ({ kind: "final", outcome: { ...outcome, result } });
  if (step.stepsLeft <= 1) return final(failures.stepLimit(step.agent.maxSteps));
  if (reply.finish === "refused") return final(failures.refused());
  if (callsOf(reply.parts).length > 0) return { kind: "calls" };
  if (reply.finish === "length") return final(failures.cutByProvider());
  return result ? final({ status: "completed", result }) : { kind: "empty" };
}
