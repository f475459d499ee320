"use server";

import { act, type InputOf, type ResultOf } from "@/app/_http/act";
import { decideApproval, revokeGrant } from "@/lib/commands/approvals";

export async function decideApprovalAction(
  input: InputOf<typeof decideApproval>,
): Promise<ResultOf<typeof decideApproval>> {
  return act("admin", decideApproval, input);
}

export async function revokeGrantAction(input: InputOf<typeof revokeGrant>): Promise<ResultOf<typeof revokeGrant>> {
  return act("admin", revokeGrant, input);
}
