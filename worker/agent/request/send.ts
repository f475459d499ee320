import type { Reply } from "@/lib/engine/runs/store-reply";
import { callModel } from "@/worker/agent/model/call-model";
import type { ModelFault, ModelReply, ModelRequest } from "@/worker/agent/model/types";
import type { Step } from "@/worker/agent/step";
import { now } from "@/worker/jobs/job";

export type Prompt = Pick<ModelRequest, "system" | "turns" | "tools" | "toolsOff" | "temperature" | "onDelta">;

/** A model's reply, with all that storing it needs. */
export type ReceivedReply = ModelReply & Reply;

/** Every model request of a run goes through here, those for summaries included. */
export async function sendRequest(step: Step, prompt: Prompt): Promise<ReceivedReply | ModelFault> {
  const { job, settings, target, maxOutputTokens } = step;
  const startedAt = now(job);
  const reply = await callModel({
    ...prompt,
    target,
    price: settings.prices[target.id],
    maxOutputTokens,
    silenceMs: settings.modelSilenceSeconds * 1000,
    signal: job.signal,
  });
  return reply.ok ? { ...reply, id: step.replyId, model: target.id, startedAt } : reply;
}
