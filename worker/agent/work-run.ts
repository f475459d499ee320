import { executeAgent } from "@/worker/executors/agent";
import { executeReminder } from "@/worker/executors/remind";
import type { Job } from "./job";

export function workRun(job: Job): Promise<void> {
  return job.thread.action === "remind" ? executeReminder(job) : executeAgent(job);
}
