import { Prisma } from "@/lib/db/client";

/** `AND column = value`, or nothing when no value is given. */
export function andEquals(column: Prisma.Sql, value: string | boolean | undefined): Prisma.Sql {
  return value === undefined ? Prisma.empty : Prisma.sql`AND ${column} = ${value}`;
}

export function andWhen(given: unknown, condition: Prisma.Sql): Prisma.Sql {
  return given ? Prisma.sql`AND ${condition}` : Prisma.empty;
}

/** An ILIKE pattern in which the user's % and _ are plain text. */
export function containing(text = ""): string {
  return `%${text.replace(/[\\%_]/g, "\\$&")}%`;
}
