import { statement } from "@/lib/db/client";
import { OUTPUT_ALLOWANCE } from "@/lib/domain/budget";
import { failures } from "@/lib/domain/failures";
import { modelTarget } from "@/lib/domain/model-target";
import { beginPlainStep, beginStep, type Begun, type StepPlan } from "@/lib/engine/runs/begin-step";
import { askModel } from "./ask-model";
import { checkBudget, plannedCall } from "./check-budget";
import { compact, needsCompaction } from "./compact";
import { answersHuman, finish, type Job, type Progress, write } from "./job";
import type { Agent } from "./set-up";
import { append, promptTokens, type Transcript } from "./transcript";

async function begin(job: Job, plan: StepPlan): Promise<Begun> {
  const { claim, thread } = job;
  const plain =
    thread.kind === "task" && (await write(job, (tx) => beginPlainStep(tx, claim, thread, plan), statement));
  return plain || write(job, (tx) => beginStep(tx, claim, plan));
}

/** Takes in the inbox and makes one model call: for the next reply, or for a summary if the prompt has grown too long. */
export async function takeStep(job: Job, agent: Agent, transcript: Transcript): Promise<Progress> {
  const { settings } = await job.runtime.current();
  const wanted =
    (job.run.fallback ? settings.fallbackModel : null) ?? job.thread.model ?? agent.type?.model ?? settings.model;
  const target = modelTarget(settings, wanted);
  const known = promptTokens(transcript, agent.fixedTokens);

  let inputTokens = known;
  const { run, added } = await begin(job, {
    fresh: transcript.length === 0,
    reserve(addedTokens, spoken) {
      inputTokens = known + addedTokens;
      // An answer to a human is outside the caps, so it holds none of them.
      if (!target || spoken || answersHuman(job)) return { tokens: 0, usd: 0 };
      const { inputUsd, usdPerOutputToken } = plannedCall(target, settings, inputTokens);
      return { tokens: inputTokens + OUTPUT_ALLOWANCE, usd: inputUsd + OUTPUT_ALLOWANCE * usdPerOutputToken };
    },
  });
  job.run = run;
  for (const message of added) append(transcript, message);
  if (!target) return finish(job, failures.noModel(wanted));

  const clearance = await checkBudget(job, target, settings, inputTokens);
  if (clearance === "released") return clearance;
  const step = { job, agent, transcript, settings, target, inputTokens, ...clearance };
  return needsCompaction(step) ? compact(step) : askModel(step);
}
