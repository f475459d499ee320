import { createHmac } from "node:crypto";
import type { Adapter } from "../adapter";
import { post, undelivered } from "../http";

/** Signed as Standard Webhooks specifies. A receiver drops repeats by `webhook-id`. */
export const webhook: Adapter<"webhook"> = async ({ url, secret }, { id, title, body, link, card }, signal) => {
  const payload = JSON.stringify({
    type: card ? `card.${card.kind}` : "test",
    timestamp: card?.created_at ?? new Date().toISOString(),
    data: {
      id: card?.id ?? id,
      title,
      body,
      url: link?.url ?? null,
      label: card?.label ?? "",
      status: card?.status ?? null,
      reason: card?.reason ?? null,
      checked: card?.checked ?? false,
      warning: card?.warning ?? null,
      late: card?.late ?? false,
      task_id: card?.task_id ?? null,
      schedule_id: card?.schedule_id ?? null,
      conversation_id: card?.conversation_id ?? null,
      approval_id: card?.approval?.id ?? null,
      question_id: card?.question?.id ?? null,
    },
  });
  const [messageId, timestamp] = [`msg_${id}`, String(Math.floor(Date.now() / 1000))];
  const key = Buffer.from(secret.replace(/^whsec_/, ""), "base64");
  const signature = createHmac("sha256", key).update(`${messageId}.${timestamp}.${payload}`).digest("base64");
  const answer = await post(url, payload, signal, {
    "webhook-id": messageId,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  });
  if (!answer.ok) throw undelivered(answer);
};
