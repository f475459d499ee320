import { z } from "zod";
import { refusal } from "@/lib/domain/errors";
import { answerApproval, revoke } from "@/lib/engine/approvals/answer";
import { toApproval } from "@/lib/queries/approvals";
import { defineCommand } from "./command";
import { ById } from "./fields";

export const decideApproval = defineCommand({
  schema: ById.extend({ decision: z.enum(["once", "always", "deny"]) }),
  async handler(tx, { id, decision }) {
    const approval = await answerApproval(tx, id, decision);
    if (approval) return toApproval(approval);
    throw refusal("conflict", "commands.approvalClosed");
  },
});

export const revokeGrant = defineCommand({
  schema: ById,
  async handler(tx, { id }) {
    await revoke(tx, id);
    return { id };
  },
});
