import { z } from "zod";
import { refusal } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { headline } from "@/lib/domain/text";
import { settleQuestion } from "@/lib/engine/questions/close";
import { toQuestion } from "@/lib/queries/questions";
import { restrictUnlessAdmin } from "./access/restriction";
import { defineCommand } from "./command";
import { ById } from "./fields";

export const answerQuestion = defineCommand({
  schema: ById.extend({
    answer: z.string().trim().min(1).max(LIMITS.answerChars).describe("One of its options, or any other text"),
  }),
  async handler(tx, { id, answer }, actor) {
    const task = await settleQuestion(tx, id, { status: "answered", answer });
    // An answer instructs the task, just as a message does.
    if (task) await restrictUnlessAdmin(tx, actor, task);
    const question = await tx.question.findUniqueOrThrow({ where: { id } });
    if (task) return toQuestion(question);
    if (question.answer) throw refusal("conflict", "approvals.closed.answered", { answer: headline(question.answer) });
    throw refusal("conflict", `approvals.closed.${question.status === "expired" ? "expired" : "withdrawn"}`);
  },
});
