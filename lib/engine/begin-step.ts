import type { InboxRow, MessageRow, Prisma, RunRow, ThreadRow, Tx } from "@/lib/db/client";
import { newId } from "@/lib/domain/ids";
import { LIMITS } from "@/lib/domain/limits";
import { noticesText } from "@/lib/domain/notice-text";
import { formatInZone } from "@/lib/domain/rule/zone";
import { estimateTokens } from "@/lib/domain/text";
import type { Part } from "@/lib/domain/transcript";
import { config } from "@/lib/host/config";
import { type Claim, fence } from "./fence";
import { lockThread } from "./lock";

export interface StepPlan {
  /** Whether the thread has no message yet. */
  fresh: boolean;
  maxSteps: number;
  /** What the model call may cost, given the tokens that the inbox adds and whether a human spoke in it. */
  reserve(addedTokens: number, spoken: boolean): { tokens: number; usd: number };
}

type Draft = Pick<Prisma.MessageCreateManyInput, "id" | "source" | "text" | "parts">;

/** The clock goes with each message, not in the system prompt, whose bytes providers cache. */
function draft(thread: ThreadRow, id: string, source: string, text: string, context: string | null = null): Draft {
  const tz = thread.tz || config().tz;
  const clock = `Now: ${formatInZone(new Date(), tz)} in the user's zone, ${tz}.`;
  const parts: Part[] = [
    { type: "context", text: context ? `${clock}\n\n${context}` : clock },
    { type: "text", text },
  ];
  return { id, source, text, parts: JSON.stringify(parts) };
}

/** Every human message, but only the newest notices, so that a thousand unread cards make a bounded prompt. */
function waitingItems(tx: Tx, threadId: string): Promise<InboxRow[]> {
  return tx.$queryRaw`
    WITH waiting AS NOT MATERIALIZED (SELECT * FROM "InboxItem" WHERE "threadId" = ${threadId} AND "deliveredAt" IS NULL)
    (SELECT * FROM waiting WHERE "kind" = 'message')
    UNION ALL
    (SELECT * FROM waiting WHERE "kind" <> 'message' ORDER BY "wake" DESC, "position" DESC LIMIT ${LIMITS.noticesPerStep})
    ORDER BY "position"`;
}

/** Moves the inbox into the transcript and reserves budget, just before a model call. */
export async function beginStep(tx: Tx, claim: Claim, plan: StepPlan): Promise<{ run: RunRow; added: MessageRow[] }> {
  const thread = await lockThread(tx, claim.thread.id);
  const items = await waitingItems(tx, thread.id);
  const notices = items.filter((item) => item.kind !== "message");

  // A firing is created without reading its type's file, which may set a limit of its own.
  if (thread.kind === "task" && plan.maxSteps !== (thread.maxSteps ?? LIMITS.taskSteps)) {
    await tx.thread.updateMany({ where: { id: thread.id }, data: { maxSteps: plan.maxSteps } });
  }

  const drafts: Draft[] = [];
  if (plan.fresh && thread.kind === "task")
    drafts.push(draft(thread, newId(), "prompt", thread.prompt, thread.context));
  if (items.length > 0) {
    const { count } = await tx.inboxItem.updateMany({
      where: { threadId: thread.id, deliveredAt: null },
      data: { deliveredAt: new Date() },
    });
    if (notices.length > 0) drafts.push(draft(thread, newId(), "notice", noticesText(notices, count - items.length)));
  }
  for (const item of items) if (item.kind === "message") drafts.push(draft(thread, item.id, "human", item.body));

  const spoken = thread.kind === "conversation" && items.length > notices.length;
  const addedTokens = drafts.reduce((sum, { parts }) => sum + estimateTokens(parts), 0);
  const { tokens, usd } = plan.reserve(addedTokens, spoken);
  let run = await fence(tx, claim, {
    reservedTokens: tokens,
    reservedUsd: usd,
    ...(spoken && { human: true, wakeDepth: 0 }),
  });
  const wakeDepth = Math.max(0, ...notices.map((notice) => (notice.wake ? notice.wakeDepth : 0)));
  if (!run.human && wakeDepth > run.wakeDepth) run = await fence(tx, claim, { wakeDepth });

  if (drafts.length === 0) return { run, added: [] };
  const data = drafts.map((message) => ({ ...message, threadId: thread.id, runId: run.id }));
  return { run, added: await tx.message.createManyAndReturn({ data }) };
}
