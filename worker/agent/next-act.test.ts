import { expect, test } from "vitest";
import type { ToolResult } from "@/lib/domain/transcript";
import type { TranscriptRow } from "@/lib/queries/transcript";
import { nextAct } from "./next-act";

const RUN = "run";

function call(tool: string, input: object = {}, result: ToolResult | null = { text: "ok" }) {
  const stored = { input: JSON.stringify(input), result: result && JSON.stringify(result) };
  return { id: tool, index: 0, tool, ...stored, childId: null, started: false };
}

function step(...calls: TranscriptRow["calls"]): TranscriptRow {
  return { position: 1n, runId: RUN, source: "assistant", parts: "[]", inputTokens: 0, outputTokens: 0, calls };
}

const human: TranscriptRow = { ...step(), source: "human" };

/** One step for each letter, which names the file that it reads. */
function reads(files: string) {
  return files.split("").map((filePath) => step(call("read", { filePath })));
}

test.each([
  ["an empty transcript", []],
  ["a human's message", [human]],
  ["an objection to its reply", [human, step(), { ...step(), source: "review" as const }]],
  ["a refused report_failure", [step(call("report_failure", {}, { text: "why is required", isError: true }))]],
  ["calls that all have results", [human, step(call("read"), call("grep"))]],
  ["an earlier run's stay_quiet", [{ ...step(call("stay_quiet", { why: "Same" })), runId: "earlier" }]],
])("after %s the model is called", (_name, transcript) => {
  expect(nextAct(transcript, RUN)).toEqual({ kind: "call_model" });
});

test("only the calls without a result are run, in the model's order", () => {
  const [write, bash] = [call("write", {}, null), call("bash", {}, null)];
  expect(nextAct([step(write, call("read"), bash)], RUN)).toEqual({ kind: "run_calls", calls: [write, bash] });
});

test.each([
  [" No new issues. ", "No new issues."],
  [" ", "Nothing new."],
])("stay_quiet with the reason %j claims a quiet end", (given, why) => {
  expect(nextAct([step(call("stay_quiet", { why: given }))], RUN)).toEqual({
    kind: "review",
    claimed: { status: "completed", result: why, quiet: why },
  });
});

test("report_failure outweighs stay_quiet and an error in the same step", () => {
  const calls = [
    call("stay_quiet", { why: "Same" }),
    call("bash", {}, { text: "1", isError: true }),
    call("report_failure", { why: " No key " }),
  ];
  expect(nextAct([step(...calls)], RUN)).toEqual({ kind: "give_up", why: "No key" });
});

test("stay_quiet beside a failed call goes back to the model", () => {
  const failed = call("webfetch", {}, { text: "401", isError: true });
  expect(nextAct([step(failed, call("stay_quiet", { why: "Same" }))], RUN)).toEqual({ kind: "call_model" });
});

test.each(["aaaa", "ababab", "abcabcabc", "xabcdabcdabcd"])("the steps %s are a loop only with the last", (files) => {
  expect(nextAct(reads(files), RUN)).toEqual({ kind: "end_loop" });
  expect(nextAct(reads(files.slice(0, -1)), RUN)).toEqual({ kind: "call_model" });
});

test("the same call with changing answers is not a loop", () => {
  const polls = [1, 2, 3, 4, 5].map((done) => step(call("check_task_status", {}, { text: `${done} steps` })));
  expect(nextAct(polls, RUN)).toEqual({ kind: "call_model" });
});

test("repeats before new input, or in an earlier run, don't count toward a loop", () => {
  const earlier = reads("aa").map((row) => ({ ...row, runId: "earlier" }));
  expect(nextAct([...reads("aa"), human, ...reads("aaa")], RUN)).toEqual({ kind: "call_model" });
  expect(nextAct([...earlier, ...reads("aaa")], RUN)).toEqual({ kind: "call_model" });
});
