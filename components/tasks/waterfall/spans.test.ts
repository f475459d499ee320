import { expect, test } from "vitest";
import type { Mark } from "@/lib/domain/wire/task";
import type { Call, Entry, RunSpan } from "@/lib/domain/wire/thread";
import { axisOf } from "./axis";
import { type Lane, lanesOf as lanesIn } from "./spans";

const lanesOf = (trace: Parameters<typeof lanesIn>[0]) => lanesIn(trace, "en");
const at = (seconds: number) => new Date(seconds * 1000).toISOString();

function run(id: string, from: number, to: number | null, ...marks: [number, Mark["kind"]][]): RunSpan {
  return {
    id,
    warning: null,
    status: to === null ? "running" : "completed",
    reason: null,
    broken_calls: [],
    result: null,
    marks: marks.map(([seconds, kind]) => ({ at: at(seconds), kind })),
    created_at: at(from),
    finished_at: to === null ? null : at(to),
  };
}

function said(text: string, seconds: number, queued = false): Entry {
  return { type: "user", id: text, position: 0, created_at: at(seconds), text, queued };
}

function step(run_id: string, from: number, to: number, ...calls: Partial<Call>[]): Entry {
  const open = { id: "c", tool: "read", input: {}, output: null, is_error: false, started_at: null, finished_at: null };
  return {
    ...{ type: "assistant", id: `s${from}`, position: 0, run_id, text: "", reasoning: "", model: null },
    ...{ started_at: at(from), created_at: at(to) },
    usage: { input_tokens: 0, output_tokens: 0, cached_tokens: 0, cost_usd: null },
    calls: calls.map((call) => ({ ...open, file: null, task_id: null, schedule_id: null, ...call })),
  };
}

function outline({ spans }: Lane): string[] {
  return spans.map((span) => {
    const name = span.type === "phase" ? span.phase.kind : span.type + ("number" in span ? span.number : "");
    return `${name} ${span.from / 1000}-${span.to === null ? "" : span.to / 1000}`;
  });
}

test("waits and a resume fall between the steps that they interrupted", () => {
  const [lane] = lanesOf({
    context: "Your notes",
    runs: [run("r", 0, 20, [1, "working"], [3, "approval"], [8, "working"], [10, "resumed"], [15, "working"])],
    entries: [
      said("Go", 1),
      step("r", 1, 3, { output: "A", started_at: at(8), finished_at: at(9) }),
      step("r", 15, 20),
    ],
  });
  expect(outline(lane!)).toEqual([
    "queued 0-1",
    "prompt 1-1",
    "step1 1-3",
    "call 8-9",
    "approval 3-8",
    "resumed 10-15",
    "step2 15-20",
  ]);
  expect(lane!.spans.flatMap((span) => (span.type === "step" ? [span.input] : []))).toEqual([
    ["Your notes", "Go"],
    ["A"],
  ]);
});

test("a follow-up has its own lane, where the step in flight shows and a queued message doesn't", () => {
  const lanes = lanesOf({
    context: null,
    runs: [run("a", 0, 2, [1, "working"]), run("b", 900, null, [901, "working"])],
    entries: [said("Go", 1), step("a", 1, 2), said("More", 901), said("Later", 902, true)],
  });
  expect(lanes.map(outline)).toEqual([
    ["queued 0-1", "prompt 1-1", "step1 1-2"],
    ["queued 900-901", "user 901-901", "thinking1 901-"],
  ]);
});

test("while a call is open, the model is not shown as answering", () => {
  const [lane] = lanesOf({ context: null, runs: [run("r", 0, null, [1, "working"])], entries: [step("r", 1, 2, {})] });
  expect(outline(lane!)).toEqual(["queued 0-1", "step1 1-2", "call 2-"]);
});

test("a call that awaited approval is not drawn as having run meanwhile", () => {
  const asked = run("r", 0, null, [1, "working"], [3, "approval"]);
  const [waiting] = lanesOf({ context: null, runs: [asked], entries: [step("r", 1, 2, {})] });
  expect(waiting!.spans.find((span) => span.type === "call")).toMatchObject({ held: true });

  const denied = run("r", 0, 62, [1, "working"], [3, "approval"], [60, "working"]);
  const [ended] = lanesOf({
    context: null,
    runs: [denied],
    entries: [step("r", 1, 2, { output: "No", finished_at: at(61) })],
  });
  expect(outline(ended!)).toContain("call 60-61");
});

test("a finished run fills its axis, and a live one has room ahead even by a slow clock", () => {
  const [ended, live] = lanesOf({ context: null, runs: [run("a", 0, 50), run("b", 100, null)], entries: [] });
  expect(axisOf(ended!, 9e9).ticks).toEqual([0, 15_000, 30_000, 45_000]);
  expect(axisOf(ended!, 9e9).place({ from: 25_000, to: 50_000 })).toEqual({ left: "50%", width: "50%" });
  expect(axisOf(live!, 110_000).place(live!)).toEqual({ left: "0%", width: "50%" });
  expect(axisOf(live!, 0).place(live!)).toEqual({ left: "0%", width: "0%" });
});
