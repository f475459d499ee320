import { clip } from "@/lib/domain/text";
import type { TranscriptCall, TranscriptRow } from "@/lib/queries/transcript";
import { resultsOf, type Transcript } from "./transcript";

export type Act =
  | { kind: "run_calls"; calls: TranscriptCall[] }
  | { kind: "end_quietly"; why: string }
  | { kind: "end_loop" }
  | { kind: "call_model" };

/** How many repeats of a cycle of 1, 2, 3 or 4 steps count as a loop. A single step gets one more, as it may be a poll. */
const REPEATS_BY_CYCLE_LENGTH = [4, 3, 3, 3];

/** A step's calls with their answers: the same call with a new answer is progress. */
function signature(step: TranscriptRow): string {
  return JSON.stringify(step.calls.map(({ tool, input, result }) => [tool, input, result]));
}

function isLooping(steps: TranscriptRow[]): boolean {
  const recent = steps.slice(-12).map(signature);
  return REPEATS_BY_CYCLE_LENGTH.some((repeats, at) => {
    const length = at + 1;
    const span = recent.slice(-length * repeats);
    return span.length === length * repeats && span.every((step, index) => step === span[index % length]);
  });
}

function quietReason(step: TranscriptRow): string | null {
  const call = step.calls.find(({ tool }) => tool === "stay_quiet");
  if (!call || resultsOf(step).some((result) => result.isError)) return null;
  const { why } = JSON.parse(call.input) as { why: unknown };
  return clip(String(why).trim(), 2000) || "Nothing new.";
}

/** Depends on stored state alone, so a run that is taken over goes on exactly as it would have. */
export function nextAct(transcript: Transcript, runId: string): Act {
  const last = transcript.at(-1);
  if (!last || last.runId !== runId || last.calls.length === 0) return { kind: "call_model" };
  const open = last.calls.filter((call) => call.result === null);
  if (open.length > 0) return { kind: "run_calls", calls: open };

  const why = quietReason(last);
  if (why) return { kind: "end_quietly", why };
  // Only steps since the last new input can form a loop.
  const since = transcript.findLastIndex((row) => row.source !== "assistant" || row.runId !== runId);
  return isLooping(transcript.slice(since + 1)) ? { kind: "end_loop" } : { kind: "call_model" };
}
