import { parseStored } from "@/lib/domain/stored-json";
import { isSoundCall, readParts, readResult } from "@/lib/domain/stored-values";
import type { Part, ToolResult } from "@/lib/domain/transcript";
import type { TranscriptCall, TranscriptRow } from "@/lib/queries/transcript";

const LOST_RESULT: ToolResult = {
  text: "The stored result is damaged. The call may have taken effect.",
  isError: true,
};

export function isSound(row: TranscriptRow): boolean {
  return readParts(row.parts) !== null && row.calls.every(isSoundCall);
}

/** Damaged arguments become a string, as a model's broken JSON does, so that the call is refused and not guessed at. */
function repairCall(call: TranscriptCall): TranscriptCall {
  return {
    ...call,
    input: parseStored(call.input) === undefined ? JSON.stringify(call.input) : call.input,
    result: call.result === null || readResult(call.result) ? call.result : JSON.stringify(LOST_RESULT),
  };
}

/** A stand-in for a damaged message, made from its visible text and its calls' own rows. */
export function repair(row: TranscriptRow, text: string): TranscriptRow {
  const calls = row.calls.map(repairCall);
  const parts: Part[] = readParts(row.parts) ?? [
    { type: "text", text: text || "(This message is damaged.)" },
    ...calls.map(({ id, tool, input }): Part => ({ type: "call", callId: id, tool, input: JSON.parse(input) })),
  ];
  return { ...row, calls, parts: JSON.stringify(parts) };
}
