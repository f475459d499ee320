// The transitions between a reply that would end a run well and the run's end.
import { Prisma, type RunRow, type Tx } from "@/lib/db/client";
import { commandRequest } from "@/lib/domain/approval/request";
import { storable } from "@/lib/domain/text";
import type { Part } from "@/lib/domain/transcript";
import { type Permission, requestPermission } from "@/lib/engine/approvals/ask";
import { lockLineage } from "@/lib/engine/lock";
import { type Claim, fence } from "./fence";
import { park } from "./park";
import { wakeRun } from "./start";

const { sql } = Prisma;

export interface Objection {
  /** Chosen before the commit, so that storing it twice fails instead of doubling it. */
  id: string;
  kind: "question" | "failed_check";
  text: string;
}

/** Answers a reply and counts that in one commit, so a takeover neither loses the objection nor repeats it. */
export async function sendBack(tx: Tx, claim: Claim, { id, kind, text }: Objection): Promise<RunRow> {
  const run = await fence(
    tx,
    claim,
    kind === "question" ? sql`"questioned" = true` : sql`"failedChecks" = "failedChecks" + 1`,
  );
  const parts: Part[] = [{ type: "text", text }];
  await tx.message.createMany({
    data: {
      id,
      threadId: run.threadId,
      runId: run.id,
      source: "review",
      text: storable(text),
      parts: JSON.stringify(parts),
      createdAt: tx.clock.now(),
    },
  });
  return run;
}

export async function storeSnapshot(
  tx: Tx,
  claim: Claim,
  scheduleId: string | null,
  scope: string,
  files: Map<string, string>,
): Promise<void> {
  const { threadId } = await fence(tx, claim);
  const data = { threadId, scheduleId, scope, files: JSON.stringify([...files]), createdAt: tx.clock.now() };
  await tx.snapshot.createMany({ data });
}

/** The live runs of the tasks below this one, however deep. */
async function hasLiveDescendants(tx: Tx, threadId: string): Promise<boolean> {
  const live = await tx.$queryRaw<unknown[]>`
    WITH RECURSIVE below AS (
      SELECT "id", "runId" FROM "Thread" WHERE "parentId" = ${threadId}
      UNION ALL SELECT t."id", t."runId" FROM "Thread" t JOIN below ON t."parentId" = below."id"
    ) SELECT r."id" FROM below JOIN "Run" r ON r."id" = below."runId" WHERE r."finishedAt" IS NULL LIMIT 1`;
  return live.length > 0;
}

/** Parks the run if a task below it is live. Each of those ends under the conversation's lock, so no wake-up is missed. */
export async function awaitSubagents(tx: Tx, claim: Claim): Promise<boolean> {
  await lockLineage(tx, claim.thread);
  const run = await fence(tx, claim);
  if (!(await hasLiveDescendants(tx, run.threadId))) return false;
  await park(tx, run, "subagents");
  return true;
}

/** Call it when a subagent has ended: a task above it may be waiting to run its check. */
export async function wakeCheckedAncestors(tx: Tx, parentId: string): Promise<void> {
  const waiting = await tx.$queryRaw<{ id: string; runId: string }[]>`
    WITH RECURSIVE above AS (
      SELECT "id", "parentId", "runId", "checkCommand", "checkFrozen" FROM "Thread" WHERE "id" = ${parentId}
      UNION ALL SELECT t."id", t."parentId", t."runId", t."checkCommand", t."checkFrozen"
      FROM "Thread" t JOIN above ON t."id" = above."parentId"
    ) SELECT "id", "runId" FROM above WHERE "checkCommand" IS NOT NULL OR cardinality("checkFrozen") > 0`;
  for (const { id, runId } of waiting) if (!(await hasLiveDescendants(tx, id))) await wakeRun(tx, runId);
}

/** Asks, once in a run, whether its check may run outside the sandbox. The run is parked until the answer. */
export async function awaitCheckPermission(
  tx: Tx,
  claim: Claim,
  command: string,
  timeoutSeconds: number,
): Promise<Permission> {
  const call = { id: `check:${claim.runId}`, tool: "bash", input: JSON.stringify({ command }) };
  const permission = await requestPermission(tx, claim, call, commandRequest(command, false), timeoutSeconds);
  if (permission.status === "asked") await park(tx, await fence(tx, claim), "approval");
  return permission;
}
