import { Prisma } from "./client";

/** Picks the Tally rows that the daily caps count: tasks, and chat turns that only a card woke. */
export const CAPPED_ROWS = Prisma.sql`("dimension" = 'type' OR ("dimension" = 'chat' AND "key" = 'woken'))`;

/** What `roleOf` calls a firing, for the Thread row named `t`. */
export const IS_FIRING = Prisma.sql`t."scheduleId" IS NOT NULL AND t."parentId" IS NULL`;
