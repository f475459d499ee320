import { judgeBudget, OUTPUT_ALLOWANCE, type PlannedCall } from "@/lib/domain/budget";
import type { ModelTarget, Settings } from "@/lib/domain/settings";
import { delayRun } from "@/lib/engine/runs/park";
import { capKey, readSpending } from "@/lib/engine/spending/budget";
import type { Words } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";
import { costOf } from "@/worker/agent/model/price";
import type { Step } from "@/worker/agent/step";
import { answersHuman, finish, type Job, now, read, write } from "@/worker/jobs/job";

/** How soon a run looks again when other requests have reserved the rest of its budget. */
const RECHECK_MS = 200;

/** Looking up a price takes time, so dollars are estimated only under a dollar cap. */
function estimateCall(target: ModelTarget, settings: Settings, inputTokens: number): PlannedCall {
  if (settings.dailyUsd === null) return { inputTokens, inputUsd: 0, usdPerOutputToken: 0 };
  const cost = (outputTokens: number): number =>
    costOf(target, settings.prices[target.id], { inputTokens, outputTokens, cachedTokens: 0 }) ?? 0;
  const inputUsd = cost(0);
  return { inputTokens, inputUsd, usdPerOutputToken: (cost(1000) - inputUsd) / 1000 };
}

/** What a request holds of the budgets until its real usage is known. */
export function reservationFor(
  target: ModelTarget,
  settings: Settings,
  inputTokens: number,
): { tokens: number; usd: number } {
  const { inputUsd, usdPerOutputToken } = estimateCall(target, settings, inputTokens);
  return { tokens: inputTokens + OUTPUT_ALLOWANCE, usd: inputUsd + OUTPUT_ALLOWANCE * usdPerOutputToken };
}

/** The jitter keeps runs that were postponed together from coming back together. */
async function postpone(job: Job, earliest: number, why: Words): Promise<"released"> {
  const until = new Date(earliest + Math.random() * 1000);
  await write(job, (tx) => delayRun(tx, job.claim, { until, why }));
  return "released";
}

/** Lets a request go ahead if its provider isn't rate-limited and every budget has room for it. */
export async function checkBudget(step: Step): Promise<Pick<Step, "maxOutputTokens"> | "released"> {
  const { job, target, settings, inputTokens } = step;
  const cooldownEnd = job.runtime.cooldowns.get(target.provider) ?? 0;
  if (cooldownEnd > now(job).getTime()) return postpone(job, cooldownEnd, words("agent.waiting.rateLimited"));
  if (answersHuman(job)) return {};

  const spending = await read(job, (tx) => readSpending(tx, job.run));
  const verdict = judgeBudget(estimateCall(target, settings, inputTokens), spending, settings);
  switch (verdict.kind) {
    case "go":
      return { maxOutputTokens: verdict.maxOutputTokens };
    case "wait":
      return postpone(job, now(job).getTime() + RECHECK_MS, words("agent.waiting.budgetReserved"));
    case "stop":
      return finish(job, { ...verdict.failure, capKey: verdict.daily ? capKey(settings, now(job)) : undefined });
  }
}
