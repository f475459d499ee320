import type { Entry, Timeline } from "@/lib/domain/wire/thread";

export function isQueued(entry: Entry): boolean {
  return entry.type === "user" && entry.queued;
}

/** The newest page, after what was held from before it. If the two don't meet, what was held is let go. */
export function joinNewer(held: Timeline | undefined, newest: Timeline): Timeline {
  const settled = held?.entries.filter((entry) => !isQueued(entry)) ?? [];
  const meeting = settled.findIndex((entry) => entry.id === newest.entries[0]?.id);
  if (!held || meeting === -1) return newest;
  return { ...newest, entries: [...settled.slice(0, meeting), ...newest.entries], next_cursor: held.next_cursor };
}

export function joinOlder<Held extends Timeline>(held: Held, older: Timeline): Held {
  return { ...held, entries: [...older.entries, ...held.entries], next_cursor: older.next_cursor };
}
