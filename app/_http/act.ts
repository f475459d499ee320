import { headers } from "next/headers";
import type { z } from "zod";
import { type Actor, type Command, runCommand } from "@/lib/commands/command";
import type { Scope } from "@/lib/domain/scope";
import type { ActionResult } from "@/lib/domain/wire/action";
import { authorize } from "./caller";
import { db } from "./db";
import { explain } from "./error-response";

export type InputOf<C extends { schema: z.ZodType }> = z.input<C["schema"]>;
export type ResultOf<C extends Pick<Command, "handler">> = ActionResult<Awaited<ReturnType<C["handler"]>>>;

/** The body of a server action. It checks the caller itself, whatever page it was posted to. */
export async function authorized<Data>(
  scope: Scope,
  work: (actor: Actor) => Promise<Data>,
): Promise<ActionResult<Data>> {
  const received = await headers();
  try {
    const caller = await authorize(received, scope);
    return { ok: true, data: await work({ kind: "owner", scope: caller.scope }) };
  } catch (error) {
    return { ok: false, error: explain(error, received) };
  }
}

export function act<Input, Output>(
  scope: Scope,
  command: Command<Input, Output>,
  input: unknown,
): Promise<ActionResult<Output>> {
  return authorized(scope, (actor) => runCommand(db(), command, input, actor));
}
