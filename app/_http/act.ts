import { headers } from "next/headers";
import type { z } from "zod";
import { type Command, runCommand } from "@/lib/commands/command";
import { requireScope, type Scope } from "@/lib/domain/scope";
import type { ActionResult } from "@/lib/domain/wire/action";
import { db } from "./db";
import { explain } from "./error-response";
import { checkOwner } from "./session";

export type InputOf<C extends { schema: z.ZodType }> = z.input<C["schema"]>;
export type ResultOf<C extends Pick<Command, "handler">> = ActionResult<Awaited<ReturnType<C["handler"]>>>;

/** The body of a server action. It checks the caller itself: an action can be posted to any page, /sign-in too. */
export async function authorized<Data>(scope: Scope, work: () => Promise<Data>): Promise<ActionResult<Data>> {
  const received = await headers();
  try {
    const refusal = checkOwner(received);
    if (refusal) throw refusal;
    requireScope("admin", scope);
    return { ok: true, data: await work() };
  } catch (error) {
    return { ok: false, error: explain(error, received) };
  }
}

export function act<Input, Output>(
  scope: Scope,
  command: Command<Input, Output>,
  input: unknown,
): Promise<ActionResult<Output>> {
  return authorized(scope, () => runCommand(db(), command, input));
}
