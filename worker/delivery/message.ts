import { cardTitle } from "@/lib/domain/card-title";
import { newId } from "@/lib/domain/ids";
import { fenced, headline } from "@/lib/domain/text";
import type { Card } from "@/lib/domain/wire/card";
import { config } from "@/lib/host/config";
import { redact } from "@/lib/host/secrets";
import type { Locale } from "@/lib/i18n/locales";
import type { Message } from "./adapter";

const OPEN = { en: "Open in Belfry", zh: "在 Belfry 中打开" };
const LATE = { en: " (late)", zh: "（延迟）" };
const TEST = {
  en: { title: "🔔 A test from Belfry", body: "This channel **works**. Cards will arrive here like this one." },
  zh: { title: "🔔 来自 Belfry 的测试", body: "此渠道**工作正常**，之后的通知会像这样送达。" },
};

function linkTo(path: string, language: Locale): Message["link"] {
  const { publicUrl } = config();
  return publicUrl ? { url: publicUrl + path, text: OPEN[language] } : null;
}

/** A question is answered, and a reminder snoozed, on the card itself. */
function pathOf(card: Card): string {
  if (card.kind === "system" && card.schedule_id) return `/schedules/${card.schedule_id}`;
  const onCard = card.kind === "approval" || card.reminder || !card.task_id;
  return onCard ? `/c/${card.conversation_id}` : `/tasks/${card.task_id}`;
}

export function cardMessage(id: string, card: Card, language: Locale): Message {
  const heading = cardTitle(card)[language] + (card.late ? LATE[language] : "");
  const label = headline(redact(card.label).replace(/\p{Cc}/gu, " "), 100);
  const body = redact((language === "zh" && card.body_zh) || card.body).trim() || heading;
  return {
    id,
    title: label ? `${heading} · ${label}` : heading,
    // A command that waits for approval must be read exactly as it is.
    body: card.kind === "approval" ? fenced(body) : body,
    link: linkTo(pathOf(card), language),
    urgent: card.status === "failed" || card.kind === "approval",
    card,
  };
}

export function testMessage(language: Locale): Message {
  return { id: newId(), ...TEST[language], link: linkTo("/settings#channels", language), urgent: false, card: null };
}
