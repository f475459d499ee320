import { readdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { restore } from "@/cli/backup/restore";
import { Approval, Card } from "@/lib/domain/wire/card";
import { Channel } from "@/lib/domain/wire/channel";
import { Insights } from "@/lib/domain/wire/insights";
import { Firing, ScheduleDetail } from "@/lib/domain/wire/schedule";
import { Grant, SettingsView } from "@/lib/domain/wire/settings";
import { Task } from "@/lib/domain/wire/task";
import { Conversation, Message, Timeline, Trace } from "@/lib/domain/wire/thread";
import { readEnvironment } from "@/lib/host/config";
import { listOpenApprovals } from "@/lib/queries/approvals";
import { listCards } from "@/lib/queries/cards";
import { listChannels } from "@/lib/queries/channels";
import { listConversations } from "@/lib/queries/conversations";
import { listFirings } from "@/lib/queries/firings";
import { listGrants } from "@/lib/queries/grants";
import { getInsights } from "@/lib/queries/insights";
import { listMessages } from "@/lib/queries/messages";
import { getSchedule } from "@/lib/queries/schedules";
import { loadSettings } from "@/lib/queries/settings";
import { getSettingsView } from "@/lib/queries/settings-view";
import { listTasks } from "@/lib/queries/tasks";
import { getTimeline } from "@/lib/queries/timeline";
import { getTrace } from "@/lib/queries/trace";
import { expect, processTest as test } from "./support/fixtures";

const FOLDER = join(import.meta.dirname, "backups");
const ALL = { limit: 500 };

async function readAll<Item>(schema: z.ZodType<Item>, page: Promise<{ items: unknown[] }>): Promise<Item[]> {
  return z.array(schema).parse((await page).items);
}

// Each release's backup holds a record of every kind, and no later release may fail to read one.
for (const name of readdirSync(FOLDER)) {
  test(`the backup ${name} is migrated, and every record in it is read`, async ({ app }) => {
    app.setEnv({ BELFRY_SECRET: "the secret of every old backup" });
    await restore(readEnvironment(app.env), join(FOLDER, name), {});
    const { db } = app;

    const conversations = await readAll(Conversation, listConversations(db, ALL));
    expect(conversations).toHaveLength(await db.thread.count({ where: { kind: "conversation", deletedAt: null } }));
    const said = [];
    for (const { id } of conversations) {
      Timeline.parse(await getTimeline(db, id, ALL));
      said.push(...(await readAll(Message, listMessages(db, id, ALL))));
    }
    expect(said).toContainEqual(expect.objectContaining({ role: "user", text: "Survey the tower 🔔 钟楼" }));

    const tasks = await readAll(Task, listTasks(db, ALL));
    expect(tasks).toHaveLength(await db.thread.count({ where: { kind: "task" } }));
    expect(new Set(tasks.map((task) => task.status))).toEqual(new Set(["running", "completed", "failed", "cancelled"]));
    const files = [];
    for (const { id } of tasks) files.push(...Trace.parse(await getTrace(db, id)).files);
    expect(files).toEqual(["report.md"]);
    expect(app.read("report.md")).toBe("Eight bells.");

    const firings = [];
    for (const { id, doneAt, deletedAt } of await db.schedule.findMany()) {
      ScheduleDetail.parse(await getSchedule(db, id, true));
      if (!doneAt && !deletedAt) firings.push(...(await readAll(Firing, listFirings(db, id, ALL))));
    }
    expect(firings).toContainEqual(expect.objectContaining({ outcome: "ran", task_status: "completed" }));

    const cards = await readAll(Card, listCards(db, ALL));
    expect(cards).toHaveLength(await db.inboxItem.count({ where: { card: true } }));
    expect(cards.flatMap((card) => card.deliveries)).toContainEqual(expect.objectContaining({ channel: "Pager" }));
    expect(await readAll(Approval, listOpenApprovals(db, ALL))).toMatchObject([{ tool: "bash" }]);
    expect(z.array(Grant).parse(await listGrants(db))).toMatchObject([{ tool: "bash" }]);

    expect(z.array(Channel).parse(await listChannels(db))).toMatchObject([{ name: "Pager", secrets: ["topic"] }]);
    Insights.parse(await getInsights(db, { days: 30 }));
    SettingsView.parse(await getSettingsView(db));
    expect(await loadSettings(db)).toMatchObject({
      dailyUsd: 5,
      providers: { openai: { apiKey: "sk-not-a-real-key" } },
    });
  });
}
