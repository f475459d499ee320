import type { z } from "zod";
import type { Actor, Command } from "@/lib/commands/command";
import type { Tx } from "@/lib/db/client";
import type { ToolResult } from "@/lib/domain/transcript";

/** A tool that only reads or writes the database, and so commits together with its result. */
export interface CommandTool<Input = unknown, Result = ToolResult> extends Command<Input, Result> {
  name: string;
  description: string;
  /** What it changes beyond the caller's own thread. The runner then locks the caller's conversation first. */
  changes?: "tasks" | "schedules";
}

export function defineTool<Schema extends z.ZodType, Result = ToolResult>(
  tool: Pick<CommandTool, "name" | "description" | "changes"> & {
    schema: Schema;
    handler(tx: Tx, input: z.output<Schema>, actor: Actor): Promise<Result>;
  },
): CommandTool<z.output<Schema>, Result> {
  return tool as CommandTool<z.output<Schema>, Result>;
}

/** Null for the owner, who has none. */
export function conversationOf(actor: Actor): string | null {
  return actor.kind === "agent" ? (actor.thread.conversationId ?? actor.thread.id) : null;
}

/** Leaves out what is null, since the model pays for every key. */
export function asJson(value: unknown): string {
  return JSON.stringify(value, (_key, each: unknown) => each ?? undefined);
}
