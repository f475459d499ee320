import type { ModelTarget, Settings } from "@/lib/domain/settings";
import type { Job } from "./job";
import type { ModelRequest } from "./model-call";
import type { Agent } from "./set-up";
import type { Transcript } from "./transcript";

/** A model call that has its budget and may go ahead. */
export interface Step {
  job: Job;
  agent: Agent;
  transcript: Transcript;
  settings: Settings;
  target: ModelTarget;
  /** An estimate. */
  inputTokens: number;
  /** Set when the budget leaves little. */
  maxOutputTokens?: number;
}

export function requestBasics({
  job,
  settings,
  target,
  maxOutputTokens,
}: Step): Omit<ModelRequest, "system" | "turns" | "tools" | "toolsOff"> {
  const silenceMs = settings.modelSilenceSeconds * 1000;
  return { target, price: settings.prices[target.id], maxOutputTokens, silenceMs, signal: job.signal };
}
