import { parse } from "csv-parse/sync";
import { INBOX_ID } from "@/lib/domain/ids";
import { tasksCsv } from "@/lib/queries/tasks-csv";
import { expect, test } from "./support/fixtures";

test("the export crosses pages without losing or repeating a task, and stops at the period's start", async ({
  app,
}) => {
  app.waived = "all";
  // Many tasks share one moment, as those of a burst of schedules do.
  await app.db.$executeRaw`
    WITH task AS (
      INSERT INTO "Thread" ("id", "rootId", "runId", "kind", "title", "tz", "depth", "conversationId", "origin", "createdAt")
      SELECT 't' || n, 't' || n, 't' || n, 'task', ${"One\nTwo;=1"}, 'UTC', 1, ${INBOX_ID}, 'user',
        now() - (n / 1200) * interval '10 days'
      FROM generate_series(0, 1499) n RETURNING "id"
    )
    INSERT INTO "Run" ("id", "threadId", "budgetRunId", "lane", "status", "result", "finishedAt")
    SELECT "id", "id", "id", 'back', 'completed', 'Done.', now() FROM task`;

  async function exported(days?: number) {
    let text = "";
    for await (const page of tasksCsv(app.db, { days })) text += page;
    expect(text).toContain(',"One\nTwo;=1",');
    return parse<{ task_id: string }>(text, { bom: true, columns: true })
      .map((row) => row.task_id)
      .sort();
  }
  const ids = Array.from({ length: 1500 }, (_, at) => `t${at}`);
  expect(await exported()).toEqual(ids.toSorted());
  expect(await exported(7)).toEqual(ids.slice(0, 1200).sort());
});
