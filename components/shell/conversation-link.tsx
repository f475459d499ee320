import Link from "next/link";
import type { ReactNode } from "react";
import { useLive } from "@/lib/client/live";
import { INBOX_ID } from "@/lib/domain/ids";
import type { Conversation } from "@/lib/domain/wire/thread";
import { useConversationTitle } from "./conversation-title";

/** A dash for a conversation that was deleted. */
export function ConversationLink({ id }: { id: string }): ReactNode {
  const titleOf = useConversationTitle();
  const { data, error } = useLive<Conversation>(id === INBOX_ID ? null : `/conversations/${id}`);
  if (error || data?.deleted) return "—";
  if (!data && id !== INBOX_ID) return null;
  return (
    <Link href={`/c/${id}`} className="link line-clamp-2 w-fit">
      {titleOf({ id, title: data?.title ?? "" })}
    </Link>
  );
}
