import { createHash, createHmac } from "node:crypto";
import type { ScheduleRow, Tx } from "@/lib/db/client";
import { refusal } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { eventText } from "@/lib/domain/trigger-event";
import type { TriggerAnswer } from "@/lib/domain/wire/trigger";
import { fireNow } from "@/lib/engine/schedules/fire-now";
import { sameSecret } from "@/lib/host/owner-token";
import { decrypt } from "@/lib/host/secrets";

const ID_HEADERS = ["x-github-delivery", "webhook-id", "idempotency-key"];

type Target = Pick<ScheduleRow, "id" | "action" | "state" | "triggerSecret">;

/** The lock makes the checks below hold across webs. It leaves `rev` alone, since a refusal changes nothing. */
async function lockByKey(tx: Tx, key: string): Promise<Target> {
  const [schedule] = await tx.$queryRaw<Target[]>`
    SELECT "id", "action", "state", "triggerSecret" FROM "Schedule"
    WHERE "triggerKey" = ${key} AND "endedAt" IS NULL FOR NO KEY UPDATE`;
  if (schedule) return schedule;
  throw refusal("not_found", "commands.noSuchTrigger");
}

function checkSignature(sealed: string, headers: Headers, body: Buffer): void {
  const secret = decrypt(sealed);
  if (secret === null) {
    throw refusal("unavailable", "commands.triggerSecretLost");
  }
  const expected = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
  if (sameSecret(headers.get("x-hub-signature-256")?.toLowerCase() ?? "", expected)) return;
  throw refusal("forbidden", "commands.badSignature");
}

async function checkRate(tx: Tx, scheduleId: string): Promise<void> {
  const most = LIMITS.triggersPerMinute;
  const where = {
    scheduleId,
    cause: "trigger",
    scheduledFor: { gt: new Date(tx.clock.now().getTime() - 60_000) },
  } as const;
  if ((await tx.firing.count({ where })) < most) return;
  throw refusal("rate_limited", "commands.triggerRate", { most });
}

/** Fires a schedule for a request to its secret address. The delivery's id is stored in the firing's own commit. */
export async function receiveTrigger(tx: Tx, key: string, headers: Headers, body: Buffer): Promise<TriggerAnswer> {
  const schedule = await lockByKey(tx, key);
  if (schedule.triggerSecret !== null) checkSignature(schedule.triggerSecret, headers, body);
  if (headers.get("x-github-event") === "ping") return { outcome: "ping", task_id: null };

  const id = ID_HEADERS.map((name) => headers.get(name)).find(Boolean);
  const seenKey = id && `hook:${schedule.id}:${createHash("sha256").update(id).digest("hex")}`;
  const seen = seenKey ? await tx.seenRequest.findUnique({ where: { key: seenKey } }) : null;
  if (seen) return { outcome: "duplicate", task_id: seen.response };

  if (schedule.state !== "active") throw refusal("conflict", "commands.schedulePaused");
  await checkRate(tx, schedule.id);
  const taskId = await fireNow(tx, schedule.id, "trigger", eventText(headers, body, schedule.action));
  if (seenKey)
    await tx.seenRequest.createMany({
      data: { createdAt: tx.clock.now(), key: seenKey, fingerprint: "", response: taskId },
    });
  return { outcome: "fired", task_id: taskId };
}
