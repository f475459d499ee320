import type { ModelTarget, Settings } from "@/lib/domain/settings";
import type { Job } from "@/worker/jobs/job";
import type { Agent } from "./setup/load-agent";
import type { Transcript } from "./transcript";

/** Everything that one model request and the handling of its reply need. */
export interface Step {
  job: Job;
  agent: Agent;
  transcript: Transcript;
  settings: Settings;
  target: ModelTarget;
  /** Chosen before the request, so that streamed text and the stored message share an id. */
  replyId: string;
  /** Requests that the run may still make, this one included. */
  stepsLeft: number;
  /** An estimate. */
  inputTokens: number;
  /** Set when little of the budget is left. */
  maxOutputTokens?: number;
}
