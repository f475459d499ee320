import type { ScheduleRow, Tx } from "@/lib/db/client";
import { Refusal } from "@/lib/domain/errors";
import { ruleProblem } from "@/lib/domain/rule/damage";
import type { RuleColumns } from "@/lib/domain/rule/rule";
import { readObservation } from "@/lib/domain/stored-values";
import { storable } from "@/lib/domain/text";
import { noticeBody, postNotice } from "@/lib/engine/cards/post";
import { lockReader, lockSchedule } from "@/lib/engine/lock";
import type { Words } from "@/lib/i18n/locales";
import { packTranslations } from "@/lib/i18n/translated";
import { words } from "@/lib/i18n/words";
import { pausing } from "./edit";

function hasDamagedBaseline({ baseline }: ScheduleRow): boolean {
  return baseline !== null && readObservation(baseline) === null;
}

export function scheduleProblem(schedule: ScheduleRow): Words | null {
  return ruleProblem(schedule) ?? (hasDamagedBaseline(schedule) ? words("damage.baseline") : null);
}

export function requireSoundRule(rule: RuleColumns): void {
  const problem = ruleProblem(rule);
  if (problem) throw new Refusal("conflict", words("damage.refused", { problem }));
}

/**
 * Pauses a schedule that can't be fired, with one card. Left due, it would fail again and again. Without `failure` it
 * must still have a problem once it is locked, since it may have been mended meanwhile.
 */
export async function setAside(
  tx: Tx,
  { id, conversationId }: Pick<ScheduleRow, "id" | "conversationId">,
  failure?: Words,
): Promise<void> {
  const reader = await lockReader(tx, conversationId);
  const schedule = await lockSchedule(tx, id);
  const problem = schedule?.state === "active" && (failure ?? scheduleProblem(schedule));
  if (!problem) return;
  await postNotice(tx, reader, {
    kind: "system",
    label: schedule.name,
    ...noticeBody(words("damage.schedule", { problem })),
    scheduleId: id,
  });
  // What is wrong with a rule is worked out when it is read, so that it goes as soon as the rule is mended.
  const kept = ruleProblem(schedule) ? null : problem;
  const damage = { damage: kept && storable(kept.en), damageTranslations: kept && packTranslations(kept) };
  const baseline = hasDamagedBaseline(schedule) ? null : undefined;
  await tx.schedule.updateMany({ where: { id }, data: { ...pausing("damaged"), ...damage, baseline } });
}
