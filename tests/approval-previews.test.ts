import { decideApproval } from "@/lib/commands/approvals";
import { listOpenApprovals } from "@/lib/queries/approvals";
import { listCards } from "@/lib/queries/cards";
import { listGrants } from "@/lib/queries/grants";
import { getTrace } from "@/lib/queries/trace";
import { cardMessage } from "@/worker/delivery/message";
import { sandboxWorks } from "@/worker/tools/sandbox";
import type { App } from "./support/app";
import { call, expect, inOrder, processTest, steps, test, together } from "./support/fixtures";

const sandbox = await sandboxWorks();
const echo = ({ results }) => results.join(" | ");
const write = (filePath, content = "new\n") => call("write", { filePath, content });
const open = async (app: App) => (await listOpenApprovals(app.db, {})).items;
const asked = (app: App) => app.until(async () => (await open(app))[0]);
const decide = (app: App, { id }, decision, note?) => app.run(decideApproval, { id, decision, note });

function carefulTask(app: App, description: string) {
  const permission = "permission:\n  bash: ask\n  edit: ask\n  task: allow";
  app.write(".opencode/agent/careful.md", `---\ndescription: Asks first\n${permission}\n---\nBe careful.`);
  return app.task(description, { subagent_type: "careful" });
}

test("a write shows what it replaces, asks again if that changes, and passes on a denial's note", async ({
  app,
  model,
}) => {
  model.script(inOrder(write("./notes.txt"), echo));
  const task = await carefulTask(app, "Write");
  const first = await asked(app);
  expect(first.preview).toMatchObject({ change: "create", path: "notes.txt", diff: "+new" });
  await expect(decide(app, first, "once", "Go on")).rejects.toMatchObject({ field: "note" });
  app.write("notes.txt", "precious\n");
  await decide(app, first, "once");

  const second = await asked(app);
  expect(second.preview).toMatchObject({ change: "replace", diff: "-precious\n+new" });
  const [card] = (await listCards(app.db, { open: true })).items;
  expect(cardMessage("id", card, "en").body).toBe("Replace `notes.txt`?\n\n```diff\n-precious\n+new\n```");
  expect(card.body_zh).toContain("要覆盖 `notes.txt` 吗？");
  await decide(app, second, "deny", "Use another name");
  await expect(decide(app, second, "once")).rejects.toThrow("already been denied");
  expect((await app.ended(task)).result).toContain("They say: Use another name");
  expect(app.read("notes.txt")).toBe("precious\n");
  const calls = (await getTrace(app.db, task.id)).entries.flatMap((entry) => ("calls" in entry ? entry.calls : []));
  expect(calls).toMatchObject([{ stopped: "denied", note: "Use another name" }]);
});

test("in the Inbox, always covers one file in one task's tree, and answers what is already open", async ({
  app,
  model,
}) => {
  await app.set({ delegationDepth: 2 });
  const child = (prompt) => call("task", { subagent_type: "careful", prompt });
  model.on(
    "Parent",
    steps(together(child("Same 1"), child("Same 2"), child("Other")), write("a.txt", "last"), "Done."),
  );
  model.on("Same", steps(write("a.txt", "same"), "Wrote."));
  model.on("Other", steps(write("b.txt"), "Wrote."));
  const stranger = await carefulTask(app, "Same, but unrelated");
  const strangers = await asked(app);
  const parent = await carefulTask(app, "Parent");
  const all = await app.until(async () => ((await open(app)).length === 4 ? open(app) : null));
  const same = all.find(({ id, input }) => id !== strangers.id && input.filePath === "a.txt")!;
  expect(same.always).toEqual({ kind: "file", scope: "task" });
  await decide(app, same, "always");

  const left = await open(app);
  expect(left).toMatchObject([{ input: { filePath: "b.txt" } }, { task_id: stranger.id }]);
  await decide(app, left[0], "once");
  await app.ended(parent);
  expect(app.read("a.txt")).toBe("last");
  expect(await listGrants(app.db)).toMatchObject([
    { kind: "file", subject: "a.txt", scope: { kind: "task", id: parent.id, name: "Parent" } },
  ]);
  expect(await open(app)).toEqual([strangers]);
});

processTest.runIf(sandbox)(
  "what was allowed in the sandbox never runs outside it, and a denial holds on every worker",
  async ({ app, model }) => {
    model.script(inOrder(call("bash", { command: "echo ran > ran.txt" }), echo));
    const inside = await carefulTask(app, "Inside");
    const first = await asked(app);
    expect(first).toMatchObject({ preview: { sandboxed: true }, always: { kind: "sandboxed_command" } });
    await (await app.worker()).terminate();
    await decide(app, first, "always");

    const bare = await app.startWorker({ PATH: app.workspace });
    const second = await asked(app);
    expect(second).toMatchObject({ task_id: inside.id, preview: { sandboxed: false }, always: { kind: "command" } });
    await decide(app, second, "deny");
    await app.ended(inside);

    const plain = await app.task("Needs no approval where there is a sandbox");
    const third = await asked(app);
    await bare.terminate();
    await decide(app, third, "deny");
    await app.startWorker();
    expect((await app.ended(plain)).result).toContain("denied");
    expect(() => app.read("ran.txt")).toThrow("ENOENT");
  },
);
