import { failures } from "@/lib/domain/failures";
import { LIMITS } from "@/lib/domain/limits";
import { setStepLimit } from "@/lib/engine/runs/begin-step";
import { runLoop } from "@/worker/agent/loop";
import { loadAgent } from "@/worker/agent/setup/load-agent";
import { loadTranscript } from "@/worker/agent/transcript";
import { finish, type Job, write } from "@/worker/jobs/job";

/** Runs a chat turn or an agent's task. */
export async function executeAgent(job: Job): Promise<void> {
  const { thread } = job;
  const [agent, transcript] = await Promise.all([loadAgent(job), loadTranscript(job)]);
  if (!agent) {
    await finish(job, failures.unknownType(thread.subagentType));
    return;
  }
  if (agent.type && agent.maxSteps !== (thread.maxSteps ?? LIMITS.taskSteps))
    await write(job, (tx) => setStepLimit(tx, job.claim, agent.maxSteps));
  await runLoop(job, agent, transcript);
}
