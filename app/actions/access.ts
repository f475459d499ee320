"use server";

import { act, type InputOf, type ResultOf } from "@/app/_http/act";
import { endAllSessions, endSession } from "@/lib/commands/access/sessions";
import { createToken, revokeToken } from "@/lib/commands/access/tokens";

export async function createTokenAction(input: InputOf<typeof createToken>): Promise<ResultOf<typeof createToken>> {
  return act("admin", createToken, input);
}

export async function revokeTokenAction(input: InputOf<typeof revokeToken>): Promise<ResultOf<typeof revokeToken>> {
  return act("admin", revokeToken, input);
}

export async function endSessionAction(input: InputOf<typeof endSession>): Promise<ResultOf<typeof endSession>> {
  return act("admin", endSession, input);
}

export async function endAllSessionsAction(): Promise<ResultOf<typeof endAllSessions>> {
  return act("admin", endAllSessions, {});
}
