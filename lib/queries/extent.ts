import { Prisma } from "@/lib/db/client";
import { LIMITS } from "@/lib/domain/limits";
import { clip } from "@/lib/domain/text";

/** How much of a result to give. Lists and events give the start of a very large one. */
export type Extent = "whole" | "listed";

/** Reads no more of a column than is given, and one character by which to tell that there is more. */
export function selectText(column: Prisma.Sql, extent: Extent): Prisma.Sql {
  return extent === "whole" ? column : Prisma.sql`substr(${column}, 1, ${LIMITS.listedChars + 1}::int)`;
}

export function textTo(extent: Extent, text: string): string {
  return extent === "whole" ? text : clip(text, LIMITS.listedChars);
}
