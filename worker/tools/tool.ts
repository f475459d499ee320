import type { z } from "zod";
import type { Reach } from "@/lib/domain/reach";
import type { Settings } from "@/lib/domain/settings";
import type { ToolResult } from "@/lib/domain/transcript";

export interface WorkContext {
  reach: Reach;
  /** As they are now. The workspace is left out, since it may have changed since the run started. */
  settings: Omit<Settings, "workspace">;
  threadId: string;
  callId: string;
  /** Aborted when the run is cancelled, lost or out of time. */
  signal: AbortSignal;
}

/** A tool that acts outside the database. It throws a Refusal for whatever the model can mend. */
export interface WorkTool<Input = unknown> {
  name: string;
  description: string;
  /** Flat. The runner drops nulls and reads numbers and booleans sent as strings before it parses. */
  schema: z.ZodType<Input>;
  /** For a schema that zod doesn't hold, such as an MCP server's. */
  parameters?: Record<string, unknown>;
  /** After a crash a `read` runs again, while an `effect` tells the model that its outcome is unknown. */
  replay: "read" | "effect";
  /** Whether a run is offered it; by default it is. */
  available?(context: Pick<WorkContext, "reach" | "settings">): boolean;
  /** Null when the call needs no approval; else what "always" covers beside the tool ("" for all its calls). */
  approval?(input: Input): Promise<string | null>;
  run(input: Input, context: WorkContext): Promise<ToolResult>;
}
