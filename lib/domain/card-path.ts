import type { Card } from "./wire/card";

/** The page that shows a card in its conversation, however much has followed it. */
export function cardPath({ id, conversation_id }: Pick<Card, "id" | "conversation_id">): string {
  return `/c/${conversation_id}?at=${id}`;
}
