import type { Card } from "@/lib/domain/wire/card";
import type { Locale } from "@/lib/i18n/locales";

export function cardBody(card: Card, locale: Locale): string {
  return (locale === "zh" && card.body_zh) || card.body;
}
