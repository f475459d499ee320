import { failures, type Outcome } from "@/lib/domain/failures";
import { LIMITS } from "@/lib/domain/limits";
import { setStepLimit } from "@/lib/engine/runs/begin-step";
import { finishUnlessSteered } from "@/lib/engine/runs/finish";
import { parkIfBlocked } from "@/lib/engine/runs/park";
import { readTranscript } from "@/lib/queries/transcript";
import { finish, type Job, logEnd, type Progress, read, write } from "./job";
import { nextAct } from "./next-act";
import { runCalls } from "./run-calls";
import { type Agent, setUpAgent } from "./set-up";
import { takeStep } from "./take-step";
import type { Transcript } from "./transcript";

/** Works on a claimed run until it ends or has to wait. */
export async function workRun(job: Job): Promise<void> {
  const { thread } = job;
  if (thread.action === "remind") {
    await finish(job, { status: "completed", result: [thread.prompt, thread.context].filter(Boolean).join("\n\n") });
    return;
  }
  const [agent, stored] = await Promise.all([setUpAgent(job), loadTranscript(job)]);
  if (!agent) {
    await finish(job, failures.unknownType(thread.subagentType));
    return;
  }
  if (agent.type && agent.maxSteps !== (thread.maxSteps ?? LIMITS.taskSteps))
    await write(job, (tx) => setStepLimit(tx, job.claim, agent.maxSteps));

  let transcript = stored;
  for (;;) {
    job.signal.throwIfAborted();
    const progress = await act(job, agent, transcript);
    if (progress === "released") return;
    if (progress === "reload") transcript = await loadTranscript(job);
  }
}

function loadTranscript(job: Job): Promise<Transcript> {
  return read(job, (tx) => readTranscript(tx, job.thread.id));
}

async function act(job: Job, agent: Agent, transcript: Transcript): Promise<Progress> {
  const next = nextAct(transcript, job.run.id);
  switch (next.kind) {
    case "call_model":
      return takeStep(job, agent, transcript);
    case "end_quietly": {
      const outcome: Outcome = { status: "completed", result: next.why, quiet: next.why };
      if (!(await write(job, (tx) => finishUnlessSteered(tx, job.claim, outcome))))
        return takeStep(job, agent, transcript);
      logEnd(job, outcome);
      return "released";
    }
    case "end_loop":
      return finish(job, failures.loop());
    case "run_calls":
      await runCalls(job, agent, next.calls);
      if (next.calls.every((call) => call.result !== null)) return "going";
      return (await write(job, (tx) => parkIfBlocked(tx, job.claim))) ? "released" : "reload";
  }
}
