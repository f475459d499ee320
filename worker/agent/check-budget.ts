import { judgeBudget, type PlannedCall } from "@/lib/domain/budget";
import type { ModelTarget, Settings } from "@/lib/domain/settings";
import { delayRun } from "@/lib/engine/runs/park";
import { capKey, readSpending } from "@/lib/engine/spending/budget";
import type { Words } from "@/lib/i18n/locales";
import { answersHuman, finish, type Job, now, read, write } from "./job";
import { costOf } from "./model/price";

const COOLING: Words = { en: "The provider asked for fewer requests.", zh: "服务商要求降低请求频率。" };
const HELD: Words = { en: "Calls in flight hold what is left of the budget.", zh: "剩余预算已被进行中的调用占用。" };

/** Dollars count only under a dollar cap, and looking a price up isn't free. */
export function plannedCall(target: ModelTarget, settings: Settings, inputTokens: number): PlannedCall {
  if (settings.dailyUsd === null) return { inputTokens, inputUsd: 0, usdPerOutputToken: 0 };
  const cost = (outputTokens: number): number =>
    costOf(target, settings.prices[target.id], { inputTokens, outputTokens, cachedTokens: 0 }) ?? 0;
  const inputUsd = cost(0);
  return { inputTokens, inputUsd, usdPerOutputToken: (cost(1000) - inputUsd) / 1000 };
}

/** The jitter keeps runs that were held back together from coming back together. */
async function holdBack(job: Job, from: number, why: Words): Promise<"released"> {
  const until = new Date(from + Math.random() * 1000);
  await write(job, (tx) => delayRun(tx, job.claim, { until, why }));
  return "released";
}

/** Lets a call go ahead if its provider isn't cooling down and every budget has room for it. */
export async function checkBudget(
  job: Job,
  target: ModelTarget,
  settings: Settings,
  inputTokens: number,
): Promise<{ maxOutputTokens?: number } | "released"> {
  const coolsUntil = job.runtime.cooldowns.get(target.provider) ?? 0;
  if (coolsUntil > now(job).getTime()) return holdBack(job, coolsUntil, COOLING);
  if (answersHuman(job)) return {};

  const spending = await read(job, (tx) => readSpending(tx, job.run));
  const verdict = judgeBudget(plannedCall(target, settings, inputTokens), spending, settings);
  switch (verdict.kind) {
    case "go":
      return { maxOutputTokens: verdict.maxOutputTokens };
    case "wait":
      return holdBack(job, now(job).getTime() + 200, HELD);
    case "stop":
      return finish(job, { ...verdict.failure, capKey: verdict.daily ? capKey(settings, now(job)) : undefined });
  }
}
