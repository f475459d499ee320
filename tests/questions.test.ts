import { runCommand } from "@/lib/commands/command";
import { answerQuestion } from "@/lib/commands/questions";
import { cancelTask, messageTask } from "@/lib/commands/tasks";
import { listCards } from "@/lib/queries/cards";
import { getStatus, getTaskCounts } from "@/lib/queries/overview";
import { listOpenQuestions } from "@/lib/queries/questions";
import { listTasks } from "@/lib/queries/tasks";
import { getTrace } from "@/lib/queries/trace";
import { cardMessage } from "@/worker/delivery/message";
import type { App } from "./support/app";
import { call, expect, inOrder, processTest, steps, test, together } from "./support/fixtures";

const ASK = call("ask_user", { question: "Which region?", options: ["EU", "US", "EU"] });
const echo = ({ results }) => results.join(" | ");
const open = async (app: App, filter = {}) => (await listOpenQuestions(app.db, filter)).items;
const question = (app: App) => app.until(async () => (await open(app))[0]);
const callsOf = async (app: App, { id }) =>
  (await getTrace(app.db, id)).entries.flatMap((entry) => (entry.type === "assistant" ? entry.calls : []));

processTest(
  "a subagent's question is a card at the top of its tree, holds no slot, and is answered once, after a restart",
  async ({ app, model }) => {
    model.on(
      "Child",
      steps(ASK, ({ results }) => `Deployed to [${results[0]}]`),
    );
    model.on("Start", steps(call("task", { subagent_type: "explore", prompt: "Child" }), echo));
    const chat = await app.say("Start");
    const asked = await question(app);
    expect(asked).toMatchObject({ question: "Which region?", options: ["EU", "US"], conversation_id: chat.id });
    const waiting = await app.runOf({ id: asked.task_id }, { status: "waiting" });
    expect(waiting).toMatchObject({ reason: "question", workerId: null });
    expect(await getTaskCounts(app.db)).toMatchObject({ running: 0, waiting: 1 });
    expect(await getStatus(app.db)).toMatchObject({ open_questions: 1, open_approvals: 0 });
    expect((await listTasks(app.db, { waiting: true })).items).toMatchObject([{ id: asked.task_id }]);
    expect((await listTasks(app.db, { reason: "question" })).items).toMatchObject([{ id: asked.task_id }]);
    const { items: cards } = await listCards(app.db, { open: true });
    expect(cards).toMatchObject([{ kind: "question", conversation_id: chat.id, question: asked }]);
    expect(cardMessage("id", cards[0], "en")).toMatchObject({ body: "Which region?\n\n- EU\n- US", urgent: true });

    await (await app.worker()).kill();
    const both = await Promise.allSettled([1, 2].map(() => app.run(answerQuestion, { id: asked.id, answer: "Mars" })));
    expect(both.filter(({ status }) => status === "rejected")).toMatchObject([
      { reason: { code: "conflict", message: "This question has already been answered: Mars" } },
    ]);
    await app.startWorker();
    await app.db.worker.deleteMany({ where: { pid: app.workers[0].pid } });
    expect((await app.replies(chat))[0]).toContain("Deployed to [Mars]");
    expect((await listCards(app.db, {})).items).toMatchObject([{ read: true, question: { answer: "Mars" } }]);
  },
);

test("a question expires as an approval does, and a cancel withdraws it", async ({ app, model }) => {
  await app.set({ delegationDepth: 2 });
  model.on("Parent", call("task", { subagent_type: "general", prompt: "Child" }));
  model.script(inOrder(ASK, echo));
  const parent = await app.task("Parent");
  const withdrawn = await question(app);
  expect(await open(app, { task_id: parent.id })).toEqual([withdrawn]);
  expect(await open(app, { task_id: "other" })).toEqual([]);
  await app.run(cancelTask, { id: parent.id });
  await expect(app.run(answerQuestion, { id: withdrawn.id, answer: "EU" })).rejects.toThrow("needs no answer");
  expect(await callsOf(app, { id: withdrawn.task_id })).toMatchObject([{ stopped: "cancelled" }]);

  const task = await app.task("Second");
  const late = await question(app);
  await app.runOf(task, { status: "waiting", reason: "question" });
  app.clock.advanceTo(late.expires_at);
  expect(await app.ended(task)).toMatchObject({
    result: expect.stringContaining("expired unanswered"),
    warning: "It says it is done, but its question was never answered.",
  });
  expect(await callsOf(app, task)).toMatchObject([{ stopped: "unanswered" }]);
  await expect(app.run(answerQuestion, { id: late.id, answer: "EU" })).rejects.toThrow("too late");
});

test("questions of one step are asked together, and a change made after them doesn't run", async ({ app, model }) => {
  const write = call("write", { filePath: "gone.txt", content: "" });
  model.script(inOrder(together(ASK, call("ask_user", { question: "Really?" }), write), echo));
  const task = await app.task("Go");
  await app.runOf(task, { status: "waiting" });
  const asked = await open(app);
  for (const [text, answer] of [
    ["Really?", "No"],
    ["Which region?", "US"],
  ]) {
    await app.run(answerQuestion, { id: asked.find((each) => each.question === text)!.id, answer });
  }
  expect((await app.ended(task)).result).toMatch(/^US \| No \| .*did not run/);
  expect(() => app.read("gone.txt")).toThrow("ENOENT");
  expect(await app.db.question.count()).toBe(2);
});

test("a message answers a task's only open question, and sent again it doesn't answer the next", async ({
  app,
  model,
}) => {
  model.script(inOrder(ASK, together(call("ask_user", { question: "Really?" }), ASK), echo));
  const task = await app.task("Go");
  await question(app);
  const message = { id: task.id, text: "Mars", message_id: "message00001" };
  await app.run(messageTask, message);
  await app.until(async () => (await open(app)).length === 2);
  await app.run(messageTask, { id: task.id, text: "Yes" });
  const [first, second] = await open(app);
  await app.run(answerQuestion, { id: first.id, answer: "No" });
  await app.run(messageTask, message);
  expect(await open(app)).toEqual([second]);
  await app.run(messageTask, { id: task.id, text: "No" });
  expect((await app.ended(task)).result).toBe("Mars | No | No");
});

test("an answer from a run token instructs the task, so no grant covers it from then on", async ({ app, model }) => {
  model.script(inOrder(ASK, echo));
  const task = await app.task("Go");
  const { id } = await question(app);
  await expect(app.run(answerQuestion, { id, answer: " " })).rejects.toMatchObject({ field: "answer" });
  await runCommand(app.db, answerQuestion, { id, answer: "EU" }, { kind: "owner", scope: "run" });
  expect((await app.ended(task)).result).toBe("EU");
  expect(await app.db.thread.findUnique({ where: { id: task.id } })).toMatchObject({ restricted: true });
});
