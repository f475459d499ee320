import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useHealth } from "@/components/shell/connection";
import { StatusLabel } from "@/components/ui/status";
import type { Conversation } from "@/lib/domain/wire/thread";

/** What a live turn is doing while it has no words to show. */
export function Working({ conversation, callsOpen }: { conversation: Conversation; callsOpen: boolean }): ReactNode {
  const t = useTranslations("chat");
  const noWorker = useHealth() === "offline";
  const { reason, retry_at } = conversation;
  // An open call has its own spinner.
  if (callsOpen && !reason && !noWorker) return null;
  return (
    <output className="my-2 flex h-7 animate-[appear_200ms_150ms_both] items-center gap-2 text-muted">
      {reason ? (
        <StatusLabel status="running" reason={reason} retryAt={retry_at} />
      ) : (
        <>
          <span className="mx-0.5 size-2.5 animate-pulse rounded-full bg-brass" />
          {t(noWorker ? "noWorker" : "working")}
        </>
      )}
    </output>
  );
}
