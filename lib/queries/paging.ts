import { z } from "zod";
import { Prisma } from "@/lib/db/client";
import { invalid, type Refusal } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import type { Page } from "@/lib/domain/wire/page";

export const Paging = z.object({
  limit: z.number().int().min(1).max(LIMITS.pageSize).optional().describe("50 unless given"),
  cursor: z.string().optional().describe("The next_cursor of the page before"),
});
export type Paging = z.infer<typeof Paging>;

export const Search = z.string().trim().max(LIMITS.nameChars).optional();

export function limitOf(paging: Paging): number {
  return paging.limit ?? 50;
}

function badCursor(): Refusal {
  return invalid("cursor", "commands.badCursor");
}

/** For lists ordered by a time and then an id, both descending. */
export function timeCursor(time: Date, id: string): string {
  return `${time.getTime()}_${id}`;
}

/** The ending of a newest-first query: one more condition, the order, and a row more than the page holds. */
export function newestFirst(time: Prisma.Sql, id: Prisma.Sql, paging: Paging): Prisma.Sql {
  const order = Prisma.sql`ORDER BY ${time} DESC, ${id} DESC LIMIT ${limitOf(paging) + 1}`;
  if (paging.cursor === undefined) return order;
  const [, ms, lastId] = /^(\d{1,13})_([\w-]{1,40})$/.exec(paging.cursor) ?? [];
  if (!lastId) throw badCursor();
  return Prisma.sql`AND (${time}, ${id}) < (${new Date(Number(ms))}, ${lastId}) ${order}`;
}

/** For lists ordered by the sequence that messages and inbox items share. */
export function positionBefore(cursor: string | undefined): bigint {
  if (cursor === undefined) return BigInt(Number.MAX_SAFE_INTEGER);
  if (!/^\d{1,15}$/.test(cursor)) throw badCursor();
  return BigInt(cursor);
}

/** `rows` holds one more than the page when another page follows. */
export function pageOf<Row>(rows: Row[], paging: Paging, cursorOf: (row: Row) => string): Page<Row> {
  const items = rows.slice(0, limitOf(paging));
  const last = items.at(-1);
  return { items, next_cursor: last && rows.length > items.length ? cursorOf(last) : null };
}

export const ShortPaging = Paging.extend({ limit: Paging.shape.limit.describe("All unless given") });

/** For a short list that is read whole. Its cursor is the number of items before the page. */
export function sliceOf<Item>(items: Item[], { limit = items.length, cursor = "0" }: Paging): Page<Item> {
  if (!/^\d{1,9}$/.test(cursor)) throw badCursor();
  const end = Number(cursor) + limit;
  return { items: items.slice(Number(cursor), end), next_cursor: end < items.length ? String(end) : null };
}
