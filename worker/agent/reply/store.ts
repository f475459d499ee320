import type { Outcome } from "@/lib/domain/failures";
import { finishUnlessSteered, finishWithReply } from "@/lib/engine/runs/finish";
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

/** Completes the run without a card. False, with nothing changed, if new input waits. */
export async function finishQuietly(job: Job, why: string): Promise<boolean> {
  const outcome: Outcome = { status: "completed", result: why, quiet: why };
  const finished = await write(job, (tx) => finishUnlessSteered(tx, job.claim, outcome));
  if (finished) logEnd(job, outcome);
  return finished;
}
