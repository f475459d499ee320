import type { Actor } from "@/lib/commands/command";

/** For the tools that only a run is offered. */
export function agentOf(actor: Actor): Extract<Actor, { kind: "agent" }> {
  if (actor.kind !== "agent") throw new Error("This tool needs a run to call it");
  return actor;
}
