import type { RunRow, Tx } from "@/lib/db/client";
import { clip, storable } from "@/lib/domain/text";
import type { Mark, WaitReason } from "@/lib/domain/wire/task";
import type { Locale, Words } from "@/lib/i18n/locales";
import { translationFields } from "@/lib/i18n/translated";
import { type Claim, fence, releaseSlot } from "./fence";

export interface Delay extends Partial<Pick<RunRow, "retries" | "fallback" | "waitsFor" | "waitingSince">> {
  /** Null when it waits for an outage to end. */
  until: Date | null;
  why: Words;
  /** The slot was spent on a provider that gave nothing, which must not use up the run's time limit. */
  idle?: boolean;
}

function detailOf(why: Words): Omit<Mark, "at" | "kind"> {
  const detailIn = (locale: Locale): string => storable(clip(why[locale], 300));
  return { detail: detailIn("en"), ...translationFields("detail", detailIn) };
}

export async function park(tx: Tx, run: RunRow, reason: WaitReason, delay?: Delay): Promise<void> {
  const now = tx.clock.now();
  await tx.run.updateMany({
    where: { id: run.id },
    data: {
      ...releaseSlot(run, now),
      ...(delay?.idle && { workedMs: run.workedMs }),
      status: "waiting",
      reason,
      dueAt: delay?.until ?? null,
      retries: delay?.retries,
      fallback: delay?.fallback,
      waitsFor: delay?.waitsFor,
      waitingSince: delay?.waitingSince,
      marks: { push: { at: now.toISOString(), kind: reason, ...(delay && detailOf(delay.why)) } },
    },
  });
}

/** Frees the slot until a later try. */
export async function delayRun(tx: Tx, claim: Claim, delay: Delay): Promise<void> {
  await park(tx, await fence(tx, claim), "retry", delay);
}

/** Frees the slot while others owe the run an answer. False if, seen under the lock, there is something to do after all. */
export async function parkIfBlocked(tx: Tx, claim: Claim): Promise<boolean> {
  const run = await fence(tx, claim);
  const approvals = await tx.approval.count({ where: { threadId: run.threadId, status: "open" } });
  const questions = await tx.question.count({ where: { threadId: run.threadId, status: "open" } });
  const open = await tx.toolCall.findMany({
    where: { threadId: run.threadId, runId: run.id, result: null },
    select: { childId: true },
  });
  if (approvals + questions === 0 && (open.length === 0 || open.some((call) => !call.childId))) return false;
  await park(tx, run, approvals > 0 ? "approval" : questions > 0 ? "question" : "subagents");
  return true;
}
