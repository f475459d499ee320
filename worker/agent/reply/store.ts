import type { Outcome } from "@/lib/domain/failures";
import { LostRun } from "@/lib/engine/runs/fence";
import { finishUnlessSteered, finishWithReply } from "@/lib/engine/runs/finish";
import { keepPartialReply } from "@/lib/engine/runs/stopped-turn";
import { type Reply, storeReply } from "@/lib/engine/runs/store-reply";
import type { Step } from "@/worker/agent/step";
import { append } from "@/worker/agent/transcript";
import { type Job, logEnd, type Progress, save, write } from "@/worker/jobs/job";

/** Stores a reply with its calls and usage. Given an outcome, the same commit ends the run unless new input waits. */
export async function commitReply({ job, transcript }: Step, reply: Reply, outcome: Outcome | null): Promise<Progress> {
  const stored = await save(job, (tx) =>
    outcome ? finishWithReply(tx, job.claim, reply, outcome) : storeReply(tx, job.claim, job.thread, reply),
  );
  if (!stored) {
    if (outcome) logEnd(job, outcome);
    return "released";
  }
  job.run = stored.run;
  append(transcript, stored.message);
  return "continue";
}

/** `steered`, with nothing changed, if new input waits. */
export async function finishTask(job: Job, outcome: Outcome): Promise<"released" | "steered"> {
  if (!(await save(job, (tx) => finishUnlessSteered(tx, job.claim, outcome)))) return "steered";
  logEnd(job, outcome);
  return "released";
}

/** Keeps what had streamed of a chat's reply, if `error` is that of a turn that was taken from this worker. */
export async function keepIfStopped(job: Job, error: unknown, text: string): Promise<void> {
  if (text && (job.signal.aborted || error instanceof LostRun))
    await write(job, (tx) => keepPartialReply(tx, job.claim, text));
}
