import { createHash, createHmac } from "node:crypto";
import type { ScheduleRow, Tx } from "@/lib/db/client";
import { Refusal } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { eventText } from "@/lib/domain/trigger-event";
import type { TriggerAnswer } from "@/lib/domain/wire/trigger";
import { fireNow } from "@/lib/engine/schedules/fire-now";
import { sameSecret } from "@/lib/host/owner-token";
import { decrypt } from "@/lib/host/secrets";

const ID_HEADERS = ["x-github-delivery", "webhook-id", "idempotency-key"];

type Target = Pick<ScheduleRow, "id" | "action" | "enabled" | "triggerSecret">;

/** The lock makes the checks below hold across webs. It leaves `rev` alone, since a refusal changes nothing. */
async function lockByKey(tx: Tx, key: string): Promise<Target> {
  const [schedule] = await tx.$queryRaw<Target[]>`
    SELECT "id", "action", "enabled", "triggerSecret" FROM "Schedule"
    WHERE "triggerKey" = ${key} AND "deletedAt" IS NULL AND "doneAt" IS NULL FOR NO KEY UPDATE`;
  if (schedule) return schedule;
  throw new Refusal("not_found", {
    en: "No trigger has this address. It may have been replaced or removed.",
    zh: "此地址没有对应的触发器，可能已被更换或移除。",
  });
}

function checkSignature(sealed: string, headers: Headers, body: Buffer): void {
  const secret = decrypt(sealed);
  if (secret === null) {
    throw new Refusal("unavailable", {
      en: "This trigger's secret can no longer be read. Enter it again on the schedule's page.",
      zh: "此触发器的密钥已无法读取，请在定时任务页面重新填写。",
    });
  }
  const expected = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
  if (sameSecret(headers.get("x-hub-signature-256")?.toLowerCase() ?? "", expected)) return;
  throw new Refusal("forbidden", {
    en: "X-Hub-Signature-256 is missing, or wasn't made from this body with this trigger's secret.",
    zh: "缺少 X-Hub-Signature-256，或签名与请求体及此触发器的密钥不符。",
  });
}

async function checkRate(tx: Tx, scheduleId: string): Promise<void> {
  const most = LIMITS.triggersPerMinute;
  const where = { scheduleId, cause: "trigger", scheduledFor: { gt: new Date(tx.clock.now().getTime() - 60_000) } };
  if ((await tx.firing.count({ where })) < most) return;
  throw new Refusal("rate_limited", {
    en: `A trigger fires at most ${most} times a minute.`,
    zh: `每个触发器每分钟最多触发 ${most} 次。`,
  });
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

  if (!schedule.enabled) throw new Refusal("conflict", { en: "The schedule is paused.", zh: "该定时任务已暂停。" });
  await checkRate(tx, schedule.id);
  const taskId = await fireNow(tx, schedule.id, "trigger", eventText(headers, body, schedule.action));
  if (seenKey) await tx.seenRequest.createMany({ data: { key: seenKey, fingerprint: "", response: taskId } });
  return { outcome: "fired", task_id: taskId };
}
