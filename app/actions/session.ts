"use server";

import { cookies, headers } from "next/headers";
import { explain } from "@/app/_http/error-response";
import { checkSignIn, sessionCookie } from "@/app/_http/session";
import { checkSite } from "@/app/_http/site";
import type { ActionResult } from "@/lib/domain/wire/action";

/** People paste the whole link as often as the token in it. */
function tokenIn(pasted: unknown): string | null {
  if (typeof pasted !== "string") return null;
  const text = pasted.trim();
  return (URL.canParse(text) && new URL(text).searchParams.get("token")) || text;
}

export async function signInAction(input: { token: string }): Promise<ActionResult<null>> {
  const received = await headers();
  const refusal = checkSite(received) ?? checkSignIn(tokenIn(input?.token));
  if (refusal) return { ok: false, error: { ...explain(refusal, received), field: "token" } };
  (await cookies()).set(sessionCookie(received));
  return { ok: true, data: null };
}
