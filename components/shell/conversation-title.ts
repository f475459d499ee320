import { useTranslations } from "next-intl";
import { INBOX_ID } from "@/lib/domain/ids";
import type { Conversation } from "@/lib/domain/wire/thread";

export function useConversationTitle(): (conversation: Pick<Conversation, "id" | "title">) => string {
  const t = useTranslations("shell");
  return ({ id, title }) => (id === INBOX_ID ? t("inbox") : title || t("untitled"));
}
