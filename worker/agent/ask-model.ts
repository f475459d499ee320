import { failures, type Outcome } from "@/lib/domain/failures";
import { newId } from "@/lib/domain/ids";
import { callsOf, textOf, type Turn } from "@/lib/domain/transcript";
import { finishWithReply } from "@/lib/engine/runs/finish";
import { type Reply, storeReply } from "@/lib/engine/runs/store-reply";
import { streamDeltas } from "./deltas";
import { logEnd, now, type Progress, save } from "./job";
import { callModel } from "./model/call-model";
import type { ModelReply } from "./model-call";
import { handleEmptyReply, handleModelError } from "./retry";
import { requestBasics, type Step } from "./step";
import { append, toTurns } from "./transcript";

const SUM_UP =
  "You have used up your steps, and your tools are off. Write a summary now: what you found or did, and what remains.";

function turnsFor({ transcript }: Step, last: boolean): Turn[] {
  const turns = toTurns(transcript);
  const end = turns.at(-1);
  // A retried turn may end in the model's own words, which a provider would take as text to complete.
  const note = last
    ? SUM_UP
    : end?.role === "assistant" && end.results.length === 0
      ? "Go on from where you stopped."
      : null;
  return note ? [...turns, { role: "user", parts: [{ type: "text", text: note }] }] : turns;
}

/** Null while the run goes on. Only an answer that the model finished by itself is a success. */
function outcomeOf(step: Step, reply: ModelReply, last: boolean): Outcome | null {
  const result = textOf(reply.parts).trim();
  if (last) return { ...failures.stepLimit(step.agent.maxSteps), result };
  if (reply.finish === "refused") return { ...failures.refused(), result };
  if (callsOf(reply.parts).length > 0) return null;
  if (reply.finish === "stop") return { status: "completed", result };
  return { ...(step.maxOutputTokens ? failures.cutByBudget() : failures.cutByProvider()), result };
}

export async function askModel(step: Step): Promise<Progress> {
  const { job, agent } = step;
  const last = job.run.steps + 1 >= agent.maxSteps;
  const id = newId();
  const deltas = job.thread.kind === "conversation" ? streamDeltas(job.runtime.db, job.thread.id, id) : null;
  try {
    const startedAt = now(job);
    const reply = await callModel({
      ...requestBasics(step),
      system: agent.system,
      turns: turnsFor(step, last),
      tools: agent.specs,
      toolsOff: last,
      temperature: agent.type?.temperature ?? undefined,
      onDelta: deltas?.push,
    });
    if (!reply.ok) return await handleModelError(step, reply, step.inputTokens);
    const outcome = outcomeOf(step, reply, last);
    if (outcome?.status === "completed" && !outcome.result) return await handleEmptyReply(step, reply.usage);
    return await keep(step, { id, parts: reply.parts, usage: reply.usage, model: step.target.id, startedAt }, outcome);
  } finally {
    await deltas?.end();
  }
}

async function keep({ job, transcript }: Step, reply: Reply, outcome: Outcome | null): Promise<Progress> {
  const stored = await save(job, (tx) =>
    outcome ? finishWithReply(tx, job.claim, reply, outcome) : storeReply(tx, job.claim, job.thread, reply),
  );
  if (!stored) {
    if (outcome) logEnd(job, outcome);
    return "released";
  }
  job.run = stored.run;
  append(transcript, stored.message);
  return "going";
}
