import { beforeCommit, Prisma, type TallyDimension, type ThreadRow, type Tx } from "@/lib/db/client";
import { taskType } from "@/lib/domain/actions";
import { dayOf } from "@/lib/domain/day";
import { COUNTERS } from "@/lib/domain/ledger";
import { config } from "@/lib/host/config";

export type Counts = Partial<Record<(typeof COUNTERS)[number], number>>;
type Row = { day: string; dimension: TallyDimension; key: string; counts: Counts };

const COLUMNS = Prisma.raw(COUNTERS.map((name) => `"${name}"`).join(", "));
const SUMS = Prisma.raw(COUNTERS.map((name) => `"${name}" = "Tally"."${name}" + excluded."${name}"`).join(", "));

const pending = new WeakMap<Tx, Map<string, Row>>();

function keysOf(thread: ThreadRow, woken: boolean): [dimension: TallyDimension, key: string][] {
  if (thread.kind === "conversation") return [["chat", woken ? "woken" : ""]];
  const byType: [TallyDimension, string] = ["type", taskType(thread.action, thread.subagentType)];
  return thread.scheduleId ? [byType, ["schedule", thread.scheduleId]] : [byType];
}

/** Every step of the day adds to the same few rows, so they are written last, together and in one order. */
async function flush(tx: Tx): Promise<void> {
  const values = [...(pending.get(tx) ?? [])]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, row]) => [row.day, row.dimension, row.key, ...COUNTERS.map((name) => row.counts[name] ?? 0)])
    .map((row) => Prisma.sql`(${Prisma.join(row)})`);
  await tx.$executeRaw`
    INSERT INTO "Tally" ("day", "dimension", "key", ${COLUMNS}) VALUES ${Prisma.join(values)}
    ON CONFLICT ("day", "dimension", "key") DO UPDATE SET ${SUMS}`;
}

/** Adds to the totals of the day of `at`, when the transaction commits. `woken`: a chat turn that answers no human. */
export function tally(tx: Tx, thread: ThreadRow, at: Date, counts: Counts, woken = false): void {
  const rows = pending.get(tx) ?? new Map<string, Row>();
  pending.set(tx, rows);
  beforeCommit(tx, flush);
  const day = dayOf(at, config().tz);
  for (const [dimension, key] of keysOf(thread, woken)) {
    const id = `${day} ${dimension} ${key}`;
    const row = rows.get(id) ?? { day, dimension, key, counts: {} };
    for (const name of COUNTERS) row.counts[name] = (row.counts[name] ?? 0) + (counts[name] ?? 0);
    rows.set(id, row);
  }
}
