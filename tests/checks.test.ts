import { expect, vi } from "vitest";
import { createSchedule, runSchedule, updateSchedule } from "@/lib/commands/schedules";
import { continueTask } from "@/lib/commands/tasks";
import { transaction } from "@/lib/db/client";
import { answerApproval } from "@/lib/engine/approvals/answer";
import { listCards } from "@/lib/queries/cards";
import { exportSchedules } from "@/lib/queries/export";
import * as sandbox from "@/worker/tools/sandbox";
import { processTest, test } from "./support/fixtures";
import { call, inOrder, latch } from "./support/scripted-model";

const sandboxed = await sandbox.sandboxWorks();
const FROZEN = { check_frozen: ["tests/**"] };
const NIGHTLY = { name: "Mend", message: "Mend it", cron_expr: "0 9 1 1 *" };
const WEAKEN = call("write", { filePath: "tests/a.sh", content: "true" });
const WEAKENED = {
  status: "failed",
  reason: "check",
  error: "Frozen files are not as they were: `tests/a.sh` (changed).",
};

test.runIf(sandboxed)(
  "a failed check goes back with its output, and the card says what passed",
  async ({ app, model }) => {
    app.write("tests/a.sh", "cat fixed");
    model.script(inOrder("Done.", call("write", { filePath: "fixed", content: "yes" }), "Mended."));
    const task = await app.ended(await app.task("Mend it", { ...FROZEN, check_command: "sh tests/a.sh" }));
    expect(task).toMatchObject({ status: "completed", result: "Mended.", checked: true, warning: null });
    expect(model.requests[1]?.lastUser).toMatch(/code 1[^]*fixed: No such file/);
    expect((await listCards(app.db, {})).items).toMatchObject([
      { checked: true, check: { command: "sh tests/a.sh", frozen: ["tests/**"], frozen_files: 1 } },
    ]);
  },
);

test.runIf(sandboxed)("stay_quiet doesn't skip the check, which goes back twice at most", async ({ app, model }) => {
  model.script(call("stay_quiet", { why: "Fine" }));
  const { id } = await app.run(createSchedule, { ...NIGHTLY, check_command: "echo broken; exit 3" });
  const task = await app.ended(await app.run(runSchedule, { id }));
  expect(task).toMatchObject({ status: "failed", reason: "check", checked: false, steps: 3 });
  expect(task.error).toMatch(/code 3[^]*\nbroken/);
});

test.runIf(sandboxed)("a check that itself changes a frozen file doesn't pass", async ({ app }) => {
  app.write("tests/a.sh", "false");
  expect(
    await app.ended(await app.task("Mend it", { ...FROZEN, check_command: "echo true >tests/a.sh" })),
  ).toMatchObject(WEAKENED);
});

test("a follow-up is held to the first snapshot", async ({ app, model }) => {
  app.write("tests/a.sh", "false");
  model.script(inOrder(WEAKEN, "Done."));
  const task = await app.task("Mend it", FROZEN);
  expect(await app.ended(task)).toMatchObject(WEAKENED);
  expect(await app.ended(await app.run(continueTask, { id: task.id }))).toMatchObject(WEAKENED);
  app.write("tests/a.sh", "false");
  expect(await app.ended(await app.run(continueTask, { id: task.id }))).toMatchObject({ checked: true });
});

test("the next firing doesn't accept what the last one weakened, but does accept the user's edit", async ({
  app,
  model,
}) => {
  app.write("tests/a.sh", "false");
  const { id } = await app.run(createSchedule, { ...NIGHTLY, ...FROZEN });
  const fire = async () => app.ended(await app.run(runSchedule, { id }));
  model.script(inOrder(WEAKEN, "Done."));
  expect(await fire()).toMatchObject(WEAKENED);
  model.script("Done.");
  expect(await fire()).toMatchObject(WEAKENED);
  // File times are coarser than the clock.
  await app.db.$executeRaw`UPDATE "Run" SET "finishedAt" = "finishedAt" - interval '20 milliseconds'`;
  app.write("tests/a.sh", "test -f fixed");
  expect(await fire()).toMatchObject({ status: "completed", checked: true });
});

test("the check waits for a subagent in the background, and sees what it changed", async ({ app, model }) => {
  app.write("tests/a.sh", "false");
  await app.set({ delegationDepth: 2 });
  const gate = latch();
  model.on("parent", inOrder(call("start_background_task", { task_description: "child" }), "Done."));
  model.on("child", inOrder({ ...WEAKEN, text: [gate] }, "Done."));
  const task = await app.task("parent", FROZEN);
  await app.runOf(task, { status: "waiting", reason: "subagents" });
  gate.open();
  expect(await app.ended(task)).toMatchObject(WEAKENED);
});

test.for([
  ["once", { status: "completed", checked: true }],
  ["deny", { status: "failed", reason: "check", steps: 1 }],
] as const)("without a sandbox the check asks first: %s", async ([answer, outcome], { app, onTestFinished }) => {
  const works = vi.spyOn(sandbox, "sandboxWorks").mockResolvedValue(false);
  onTestFinished(() => works.mockRestore());
  const task = await app.task("Mend it", { check_command: "true" });
  await app.runOf(task, { status: "waiting", reason: "approval" });
  const { id, subject } = await app.db.approval.findFirstOrThrow();
  expect(subject).toBe("true");
  await transaction(app.db, (tx) => answerApproval(tx, id, answer));
  expect(await app.ended(task)).toMatchObject(outcome);
});

processTest.runIf(sandboxed)(
  "a takeover runs the check again, and neither loses nor repeats an objection",
  async ({ app, model }) => {
    const command = "echo x >>runs; if [ $(wc -l <runs) = 2 ]; then touch hung; sleep 60; fi; false";
    const task = await app.task("Mend it", { check_command: command });
    await expect.poll(() => app.read("hung")).toBe("");
    await (await app.worker()).kill();
    await app.startWorker();
    expect(await app.ended(task)).toMatchObject({ status: "failed", reason: "check" });
    expect(app.read("runs")).toBe("x\n".repeat(4));
    expect(model.requests.map(({ userTexts }) => userTexts.length)).toEqual([1, 2, 3]);
  },
);

test("a schedule's check is exported and can be cleared, and one that can't work is refused", async ({ app }) => {
  const check = { ...FROZEN, check_command: "npm test" };
  const { id } = await app.run(createSchedule, { ...NIGHTLY, ...check });
  expect(JSON.parse(await exportSchedules(app.db)).schedules).toMatchObject([check]);
  const cleared = await app.run(updateSchedule, { id, check_command: null, check_frozen: null });
  expect(cleared).toMatchObject({ check_command: null, check_frozen: [] });
  await expect(app.task("x", { ...check, action: "remind" })).rejects.toThrow("a reminder has none");
  for (const glob of ["/tests", "../tests/**", "!tests"])
    await expect(app.task("x", { check_frozen: [glob] })).rejects.toThrow("inside the workspace");
});
