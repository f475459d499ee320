import { z } from "zod";
import { invalid, refusal } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { answerApproval } from "@/lib/engine/approvals/answer";
import { revoke } from "@/lib/engine/approvals/grants";
import { toApproval } from "@/lib/queries/approvals";
import { defineCommand } from "./command";
import { ById } from "./fields";
import { makeAllowedCall } from "./tools/outside-call";

export const decideApproval = defineCommand({
  schema: ById.extend({
    decision: z.enum(["once", "always", "deny"]),
    note: z.string().trim().max(LIMITS.answerChars).optional().describe("With a denial: words for the model"),
  }),
  async handler(tx, { id, decision, note }, actor) {
    if (note && decision !== "deny") throw invalid("note", "approvals.noteNeedsDenial");
    const approval = await answerApproval(tx, id, decision, note);
    if (approval) await makeAllowedCall(tx, approval, actor);
    if (approval) return toApproval(approval);
    const { status } = await tx.approval.findUniqueOrThrow({ where: { id } });
    if (status === "expired" || status === "withdrawn") throw refusal("conflict", `approvals.closed.${status}`);
    throw refusal("conflict", `approvals.closed.${status === "deny" ? "denied" : "allowed"}`);
  },
});

export const revokeGrant = defineCommand({
  schema: ById,
  async handler(tx, { id }) {
    await revoke(tx, id);
    return { id };
  },
});
