import type { CommandTool } from "@/lib/commands/tools/command-tool";
import { statement } from "@/lib/db/client";
import { isRefusal, messageOf } from "@/lib/domain/errors";
import type { ToolResult } from "@/lib/domain/transcript";
import { lockLineage, lockThread } from "@/lib/engine/lock";
import { fence } from "@/lib/engine/runs/fence";
import { fillCall, fillOwnCall, markStarted } from "@/lib/engine/runs/tool-calls";
import { log } from "@/lib/host/log";
import { redact } from "@/lib/host/secrets";
import type { TranscriptCall } from "@/lib/queries/transcript";
import { capOutput } from "@/worker/tools/cap-output";
import type { WorkTool } from "@/worker/tools/tool";
import { admitCall } from "./admit-call";
import { type Job, now, save, write } from "./job";
import type { Agent } from "./set-up";

/**
 * Makes a step's open calls and stores each result. Reads and subagents run side by side; what changes things keeps
 * the model's order. A call is left open if it waits for a subagent, or for an approval (its own or an earlier one's).
 */
export async function runCalls(job: Job, agent: Agent, calls: TranscriptCall[]): Promise<void> {
  const reads: Promise<void>[] = [];
  try {
    for (const call of calls.filter(({ childId }) => !childId)) {
      job.signal.throwIfAborted();
      const admission = await admitCall(job, agent, call);
      if (admission.kind === "asked") break;
      if (admission.kind === "refused") {
        await store(job, call, { text: admission.why, isError: true });
      } else if ("handler" in admission.tool) {
        await runCommandTool(job, call, admission.tool, admission.input);
      } else if (admission.tool.replay === "read") {
        const reading = runWorkTool(job, call, admission.tool, admission.input);
        // Its failure is met below; until then it must not count as unhandled.
        void Promise.allSettled([reading]);
        reads.push(reading);
      } else {
        await Promise.all(reads);
        await write(job, (tx) => markStarted(tx, job.claim, call.id, now(job)), statement);
        await runWorkTool(job, call, admission.tool, admission.input);
      }
    }
  } finally {
    await Promise.allSettled(reads);
  }
  await Promise.all(reads);
}

async function store(job: Job, call: TranscriptCall, result: ToolResult, startedAt?: Date): Promise<void> {
  await save(job, (tx) => fillOwnCall(tx, job.claim, call.id, result, startedAt), statement);
  call.result = JSON.stringify(result);
}

async function runWorkTool(job: Job, call: TranscriptCall, tool: WorkTool, input: unknown): Promise<void> {
  const { settings } = await job.runtime.current();
  const context = { settings, threadId: job.thread.id, callId: call.id, signal: job.signal };
  const startedAt = now(job);
  const result = await tool.run(input, context).catch((error: unknown): ToolResult => {
    job.signal.throwIfAborted();
    if (!isRefusal(error)) log.warn({ err: error, run: job.run.id, tool: tool.name }, "a tool failed");
    return { text: messageOf(error), isError: true };
  });
  await store(job, call, await capOutput(result, context), startedAt);
}

/** The command and its result are one commit, so it happens exactly once whenever the worker dies. */
async function runCommandTool(
  job: Job,
  call: TranscriptCall,
  tool: CommandTool<unknown, ToolResult | null>,
  input: unknown,
): Promise<void> {
  const { claim } = job;
  const startedAt = now(job);
  try {
    const result = await write(job, async (tx) => {
      const thread = tool.changes
        ? (await lockLineage(tx, claim.thread)).thread
        : await lockThread(tx, claim.thread.id);
      const run = await fence(tx, claim);
      const answer = await tool.handler(tx, input, { kind: "agent", thread, run, callId: call.id });
      const shown = answer && { ...answer, text: redact(answer.text) };
      if (shown) await fillCall(tx, call.id, shown, startedAt);
      return shown;
    });
    call.result = result && JSON.stringify(result);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    await store(job, call, { text: error.message, isError: true }, startedAt);
  }
}
