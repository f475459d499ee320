import { useEffect, useState } from "react";
import type { Delta } from "@/lib/domain/wire/events";
import { applyDelta, type Draft } from "./draft";
import { socket } from "./socket";
import { rereadTimeline, type Snapshot } from "./timeline";

interface Heard {
  threadId: string;
  draft: Draft;
  at: number;
}

const PAINT_MS = 40;
const REWATCH_MS = 1000;

/** A draft stays until a snapshot replaces it or rules it out, so that the reply never blinks. */
function isOver({ draft, at }: Heard, snapshot: Snapshot): boolean {
  const { busy, reason } = snapshot.conversation;
  // The words of a cut stream stay until the next attempt has its own, so that Stop can keep them.
  const movedOn = !busy || (reason !== null && reason !== "retry");
  return snapshot.entries.some((entry) => entry.id === draft.id) || (snapshot.readAt > at && movedOn);
}

/** The reply that is streaming in a conversation, from its first word even after a reload. */
export function useDraft(threadId: string | null, snapshot: Snapshot | undefined): Draft | null {
  const [heard, setHeard] = useState<Heard | null>(null);

  useEffect(() => {
    if (threadId === null) return;
    const client = socket();
    let draft: Draft | null = null;
    let watchedAt = 0;
    let paint: ReturnType<typeof setTimeout> | undefined;

    function watch(): void {
      watchedAt = performance.now();
      client.emit("watch", threadId);
    }

    function onDelta(delta: Delta): void {
      if (delta.thread_id !== threadId) return;
      const at = performance.now();
      const next = applyDelta(draft, delta);
      if (next !== "gap") draft = next;
      else if (!delta.done && at - watchedAt > REWATCH_MS) watch();
      // Words can still come after Stop; only a later snapshot clears them.
      if (delta.done) void rereadTimeline(delta.thread_id);
      paint ??= setTimeout(() => {
        paint = undefined;
        setHeard(draft && { threadId: delta.thread_id, draft, at });
      }, PAINT_MS);
    }

    client.on("connect", watch).on("delta", onDelta);
    if (client.connected) watch();
    return () => {
      clearTimeout(paint);
      client.off("connect", watch).off("delta", onDelta);
      if (client.connected) client.emit("watch", null);
    };
  }, [threadId]);

  if (!heard || heard.threadId !== threadId || !snapshot) return null;
  if (!isOver(heard, snapshot)) return heard.draft;
  // Forgotten, or the next turn's `busy` would bring it back.
  setHeard(null);
  return null;
}
