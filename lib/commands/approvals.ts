import { z } from "zod";
import { Refusal } from "@/lib/domain/errors";
import { answerApproval, revoke } from "@/lib/engine/approvals/answer";
import { toApproval } from "@/lib/queries/approvals";
import { defineCommand } from "./command";
import { ById } from "./fields";

export const decideApproval = defineCommand({
  schema: ById.extend({ decision: z.enum(["once", "always", "deny"]) }),
  async handler(tx, { id, decision }) {
    const approval = await answerApproval(tx, id, decision);
    if (approval) return toApproval(approval);
    throw new Refusal("conflict", {
      en: "This question has already been answered, has expired or was withdrawn.",
      zh: "该审批已被答复、已过期或已撤回。",
    });
  },
});

export const revokeGrant = defineCommand({
  schema: ById,
  async handler(tx, { id }) {
    await revoke(tx, id);
    return { id };
  },
});
