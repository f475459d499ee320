import type { Completion } from "@/lib/domain/failures";
import { clip } from "@/lib/domain/text";
import { textOf } from "@/lib/domain/transcript";
import type { TranscriptCall, TranscriptRow } from "@/lib/queries/transcript";
import { partsOf, resultsOf, type Transcript } from "./transcript";

export type Act =
  | { kind: "run_calls"; calls: TranscriptCall[] }
  /** The model says that it is done, in words or by `stay_quiet`. */
  | { kind: "review"; claimed: Completion }
  | { kind: "give_up"; why: string }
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

/** The `why` of the step's call of this tool, if that was accepted. */
function reasonGiven(step: TranscriptRow, name: string): string | null {
  const results = resultsOf(step);
  const call = step.calls.find(({ tool }, at) => tool === name && !results[at]?.isError);
  return call ? String((JSON.parse(call.input) as { why: unknown }).why).trim() : null;
}

function quietReason(step: TranscriptRow): string | null {
  const why = reasonGiven(step, "stay_quiet");
  if (why === null || resultsOf(step).some((result) => result.isError)) return null;
  return clip(why, 2000) || "Nothing new.";
}

/** Depends on stored state alone, so a run that is taken over goes on exactly as it would have. */
export function nextAct(transcript: Transcript, runId: string): Act {
  const last = transcript.at(-1);
  if (!last || last.runId !== runId || last.source !== "assistant") return { kind: "call_model" };
  // Any other reply without calls ended its run in the commit that stored it.
  if (last.calls.length === 0)
    return { kind: "review", claimed: { status: "completed", result: textOf(partsOf(last)).trim() } };
  const open = last.calls.filter((call) => call.result === null);
  if (open.length > 0) return { kind: "run_calls", calls: open };

  const why = reasonGiven(last, "report_failure");
  if (why !== null) return { kind: "give_up", why };
  const quiet = quietReason(last);
  if (quiet) return { kind: "review", claimed: { status: "completed", result: quiet, quiet } };
  // Only steps since the last new input can form a loop.
  const since = transcript.findLastIndex((row) => row.source !== "assistant" || row.runId !== runId);
  return isLooping(transcript.slice(since + 1)) ? { kind: "end_loop" } : { kind: "call_model" };
}
