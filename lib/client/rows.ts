import type { Task } from "@/lib/domain/wire/task";
import { createSignal } from "./signal";

export interface Row {
  id: string;
  rev: number;
}

/** What an action is about to make true of a task, schedule, conversation, card, approval or question. */
export type Patch = { id: string } & Record<string, unknown>;

const KEPT_ROWS = 2000;
const BATCH_MS = 40;

/** Where the API's answers hold rows. */
const NESTS = ["pages", "items", "task", "descendants", "conversation", "entries", "card", "approval", "question"];

const heard = new Map<string, Row>();
/** Rows heard since the last gap in events. Totals can change under one rev, so these also win a tie. */
let current = new WeakSet<Row>();
const patches = new Set<Patch>();
const changed = createSignal();
let version = 0;
let batch: ReturnType<typeof setTimeout> | undefined;

function announce(): void {
  clearTimeout(batch);
  batch = undefined;
  version += 1;
  changed.emit();
}

export const subscribeToRows = changed.subscribe;

export function rowsVersion(): number {
  return version;
}

/** Notes a row from the socket, unless a later one came first, and returns the one that was known before. */
export function hearRow<Heard extends Row>(row: Heard): Heard | undefined {
  const previous = heard.get(row.id) as Heard | undefined;
  if (previous && previous.rev > row.rev) return previous;
  heard.delete(row.id);
  heard.set(row.id, row);
  current.add(row);
  if (heard.size > KEPT_ROWS) heard.delete(heard.keys().next().value as string);
  batch ??= setTimeout(announce, BATCH_MS);
  return previous;
}

/** Events may have been missed, so a snapshot at the same rev may be the newer. */
export function doubtRows(): void {
  current = new WeakSet();
}

/** Shows the patches until the returned function is called. */
export function applyPatches(added: Patch[]): () => void {
  added.forEach((patch) => patches.add(patch));
  announce();
  return () => {
    added.forEach((patch) => patches.delete(patch));
    announce();
  };
}

/** An event has only the start of a very large result, which must not replace all of the same one. */
function wholeResult(snapshot: Partial<Task>, event: Partial<Task>): Partial<Task> {
  const hasIt = event.whole_result_at && !snapshot.whole_result_at && snapshot.finished_at === event.finished_at;
  return hasIt ? { result: snapshot.result, whole_result_at: null } : {};
}

/** A snapshot in which each row has given way to a higher rev from the socket, then to pending patches. */
export function freshen<Data>(data: Data): Data {
  if (Array.isArray(data)) {
    const items = data.map(freshen);
    return items.some((item, at) => item !== data[at]) ? (items as Data) : data;
  }
  if (typeof data !== "object" || data === null) return data;

  let row = data as Record<string, unknown>;
  const later = typeof row.id === "string" ? heard.get(row.id) : undefined;
  if (later && typeof row.rev === "number" && (later.rev > row.rev || (later.rev === row.rev && current.has(later)))) {
    row = { ...row, ...later, ...wholeResult(row, later) };
  }
  for (const patch of patches) if (patch.id === row.id) row = { ...row, ...patch };
  for (const key of NESTS) {
    const nested = freshen(row[key]);
    if (nested !== row[key]) row = { ...row, [key]: nested };
  }
  return row as Data;
}
