import { isRefusal } from "@/lib/domain/errors";
import { parseInput } from "@/lib/domain/input";
import { LIMITS } from "@/lib/domain/limits";
import { clip } from "@/lib/domain/text";
import { hasEffect } from "@/lib/domain/tool-effects";
import { requestPermission } from "@/lib/engine/approvals/ask";
import type { TranscriptCall } from "@/lib/queries/transcript";
import type { Agent } from "@/worker/agent/setup/load-agent";
import type { Tool } from "@/worker/agent/setup/toolset";
import { answersHuman, type Job, write } from "@/worker/jobs/job";
import { mcpDeclaration } from "@/worker/mcp/mcp-tool";

export type CallCheck =
  | { kind: "allowed"; tool: Tool; input: unknown }
  /** `why` becomes the call's result. */
  | { kind: "refused"; why: string }
  | { kind: "awaiting_approval" };

const INTERRUPTED =
  "The worker stopped while this call was running, so its outcome is unknown: it may have taken effect fully, " +
  "partly or not at all. Check before you repeat it.";

const NOT_ALLOWED = {
  denied:
    "The user denied this call, so it did not run. Don't try it another way; go on without it, or say what is missing.",
  expired: "The request for approval expired unanswered, which counts as denied, so this call did not run.",
};

function refused(why: string): CallCheck {
  return { kind: "refused", why };
}

/** Null when the call needs no approval. Otherwise what an "always" answer covers: "" for every call of the tool. */
async function approvalSubject(job: Job, agent: Agent, tool: Tool, input: unknown): Promise<string | null> {
  const own = "run" in tool ? await tool.approval?.(input) : undefined;
  if (typeof own === "string") return own;
  if (hasEffect(tool, "change_schedules") && !answersHuman(job)) return "";
  if (!agent.type?.asks(tool)) return null;
  return ("run" in tool && tool.grantSubject?.(input)) || "";
}

/** After a restart, a stored call may be ready to run before its MCP server has connected. */
async function waitForMcpTool({ runtime: { mcp } }: Job, agent: Agent, name: string): Promise<Tool | undefined> {
  const declared = mcpDeclaration(name);
  if (!declared || agent.type?.allows(declared) === false) return undefined;
  await mcp.settled(LIMITS.mcpConnectSeconds * 1000);
  return mcp.tools().find((tool) => tool.name === name);
}

/** Decides whether a call runs: it must be new, offered, well formed and, where that is needed, approved. */
export async function checkCall(job: Job, agent: Agent, call: TranscriptCall): Promise<CallCheck> {
  if (call.started) return refused(INTERRUPTED);
  if (call.index >= LIMITS.callsPerStep)
    return refused(`One step may make ${LIMITS.callsPerStep} calls. Make this one in the next.`);
  const tool = agent.tools.get(call.tool) ?? (await waitForMcpTool(job, agent, call.tool));
  if (!tool) {
    return refused(
      `You have no tool named ${JSON.stringify(clip(call.tool, 80))}. Your tools are: ${[...agent.tools.keys()].join(", ")}.`,
    );
  }
  const raw: unknown = JSON.parse(call.input);
  if (typeof raw !== "object" || Array.isArray(raw)) {
    return refused("The arguments were not a valid JSON object. Send the call again with valid JSON.");
  }

  let input: unknown;
  try {
    input = parseInput(tool.schema, raw);
  } catch (error) {
    if (isRefusal(error)) return refused(`${error.message}\nCall ${tool.name} again with that mended.`);
    throw error;
  }

  const subject = await approvalSubject(job, agent, tool, input);
  if (subject === null) return { kind: "allowed", tool, input };
  const { settings } = await job.runtime.current();
  const permission = await write(job, (tx) =>
    requestPermission(tx, job.claim, call, subject, settings.approvalTimeoutSeconds),
  );
  if (permission === "asked") return { kind: "awaiting_approval" };
  return permission === "allowed" ? { kind: "allowed", tool, input } : refused(NOT_ALLOWED[permission]);
}
