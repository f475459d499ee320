import type { Locale } from "@/lib/domain/errors";
import type { Card } from "@/lib/domain/wire/card";

export function cardBody(card: Card, locale: Locale): string {
  return (locale === "zh" && card.body_zh) || card.body;
}
