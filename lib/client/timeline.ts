import { useMutation, useQuery } from "@tanstack/react-query";
import type { Card } from "@/lib/domain/wire/card";
import type { Conversation, Timeline } from "@/lib/domain/wire/thread";
import { api, withParams } from "./api";
import { joinNewer, joinOlder } from "./join-pages";
import { type Live, useFresh } from "./live";
import { queryClient, reread } from "./query-client";
import { useSocketEvent } from "./socket";

export interface Snapshot extends Timeline {
  /** When its read began, by `performance.now()`. */
  readAt: number;
}

export interface LiveTimeline extends Live<Snapshot> {
  /** As the server sent it, without later events: its entries and its `busy` agree. */
  snapshot: Snapshot | undefined;
  older: { load(): void; loading: boolean; failed: boolean };
}

const PAGE_SIZE = 40;

function pathOf(id: string | null, around?: string | null): string {
  return withParams(`/conversations/${encodeURIComponent(id ?? "")}/timeline`, { limit: PAGE_SIZE, around });
}

export function rereadTimeline(id: string): Promise<void> {
  return reread((query) => String(query.queryKey[0]).startsWith(pathOf(id)));
}

/** Only the newest page, or the one `around` an entry, is ever read again, so a long conversation costs what a short one does. */
export function useTimeline(id: string | null, around: string | null): LiveTimeline {
  const queryKey = [pathOf(id, around)];
  const query = useQuery({
    queryKey,
    enabled: id !== null,
    async queryFn(): Promise<Snapshot> {
      const readAt = performance.now();
      const newest = await api<Timeline>(pathOf(id, around));
      return { ...joinNewer(queryClient.getQueryData<Snapshot>(queryKey), newest), readAt };
    },
    meta: {
      on: {
        conversation: (conversation: Conversation) => conversation.id === id && !conversation.deleted,
        card: (card: Card) => card.conversation_id === id,
      },
    },
  });

  const older = useMutation({
    networkMode: "always",
    async mutationFn(cursor: string): Promise<void> {
      const page = await api<Timeline>(withParams(pathOf(id), { cursor }));
      queryClient.setQueryData<Snapshot>(queryKey, (held) =>
        held?.next_cursor === cursor ? joinOlder(held, page) : held,
      );
    },
  });

  // The card may be on an older page.
  useSocketEvent("card_changed", (card) => {
    if (card.conversation_id !== id) return;
    queryClient.setQueryData<Snapshot>(
      queryKey,
      (held) =>
        held && { ...held, entries: held.entries.map((entry) => (entry.id === card.id ? { ...entry, card } : entry)) },
    );
  });

  const cursor = query.data?.next_cursor;
  return {
    data: useFresh(query.data),
    snapshot: query.data,
    error: query.error,
    reload: () => void query.refetch(),
    older: {
      load: () => cursor && !older.isPending && older.mutate(cursor),
      loading: older.isPending,
      failed: older.isError,
    },
  };
}
