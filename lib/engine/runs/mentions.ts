import type { Tx } from "@/lib/db/client";
import { mentions } from "@/lib/domain/by-name";
import { type Mentioned, mentionedText } from "@/lib/domain/notice-text";

/** A request names its subject early; the rest of a long message is pasted material. */
const REACH = 1000;
const SHOWN = 5;

/** The schedules and live tasks that a message names. A model can't otherwise know that "run the backup" means one. */
export async function noteOnMentions(tx: Tx, conversationId: string, message: string): Promise<string | null> {
  const text = message.slice(0, REACH).toWellFormed();
  const found = await tx.$queryRaw<Mentioned[]>`
    SELECT * FROM (
      SELECT 'schedule' AS "kind", "id", "name" FROM "Schedule" WHERE "endedAt" IS NULL
      UNION ALL
      SELECT 'task', t."id", t."title" FROM "Run" r JOIN "Thread" t ON t."id" = r."threadId"
      WHERE r."finishedAt" IS NULL AND t."conversationId" = ${conversationId}
    ) known WHERE strpos(lower(${text}), lower("name")) > 0 ORDER BY length("name") DESC, "id" LIMIT ${4 * SHOWN}`;
  const named = found.filter(({ name }) => mentions(text, name)).slice(0, SHOWN);
  return named.length > 0 ? mentionedText(named) : null;
}
