import { decideApproval } from "@/lib/commands/approvals";
import { runCommand } from "@/lib/commands/command";
import { askingFirst } from "@/lib/commands/tools/outside-call";
import { SCHEDULE_TOOLS } from "@/lib/commands/tools/schedule-tools";
import { call, expect, steps, test, together } from "./support/fixtures";
import { schedule } from "./support/schedules";

const cron = (more) => call("create_cron", { name: "Poll", message: "Poll the queue", ...more });
const openApproval = (app) => app.until(() => app.db.approval.findFirst({ where: { status: "open" } }));

test("a schedule that calls a model more than once a minute waits for approval, with its forecast", async ({
  app,
  model,
}) => {
  model.script(
    steps(
      together(
        cron({ every_seconds: 60 }),
        cron({ every_seconds: 50, action: "remind" }),
        cron({ when: "every 45 seconds" }),
      ),
      "Done.",
    ),
  );
  const chat = await app.say("Poll");
  const { id, preview } = await openApproval(app);
  expect(preview).toContain("Up to 58,440 runs a month");
  expect(await app.db.schedule.count()).toBe(2);
  await app.run(decideApproval, { id, decision: "once" });
  await app.replies(chat);
  expect(await app.db.schedule.count({ where: { everySeconds: 45, state: "active" } })).toBe(1);
});

test.for([
  ["speeding one up", { every_seconds: 3600 }, call("update_cron", { cron_id: "Job", every_seconds: 50 })],
  ["resuming one", { every_seconds: 50, enabled: false }, call("toggle_cron", { cron_id: "Job", enabled: true })],
  [
    "giving a reminder an agent",
    { every_seconds: 50, action: "remind" },
    call("update_cron", { cron_id: "Job", action: "agent" }),
  ],
  [
    "making a reminder wake the chat",
    { every_seconds: 50, action: "remind" },
    call("update_cron", { cron_id: "Job", wake: true }),
  ],
])("%s asks too, and a denial changes nothing", async ([, options, change], { app, model }) => {
  const { id, rev } = await schedule(app, options);
  model.script(steps(change, "Done."));
  const chat = await app.say("Change it");
  await app.run(decideApproval, { id: (await openApproval(app)).id, decision: "deny" });
  await app.replies(chat);
  expect(await app.db.schedule.findUnique({ where: { id } })).toMatchObject({ rev });
});

test("an MCP client's call is asked about once, and made when the user allows it", async ({ app }) => {
  const tool = askingFirst(SCHEDULE_TOOLS.find(({ name }) => name === "create_cron"));
  const use = (more) =>
    runCommand(app.db, tool, { message: "Poll", every_seconds: 50, ...more }, { kind: "owner", scope: "run" });
  await expect(use({ wake: true })).rejects.toMatchObject({ code: "forbidden" });
  expect((await use({})).text).toContain('"awaiting_approval":true');
  await use({});
  const approvals = await app.db.approval.findMany();
  expect([approvals.length, await app.db.schedule.count()]).toEqual([1, 0]);
  await app.run(decideApproval, { id: approvals[0].id, decision: "always" });
  expect(await app.db.schedule.findMany()).toMatchObject([{ everySeconds: 50, state: "active" }]);
  expect((await use({})).text).toContain('"already_exists":true');
});
