import type { Mark } from "@/lib/domain/wire/task";
import type { BrokenCall, Call, Entry, RunSpan, Trace } from "@/lib/domain/wire/thread";
import type { Locale } from "@/lib/i18n/locales";
import { translated } from "@/lib/i18n/translated";

type Step = Extract<Entry, { type: "assistant" }>;
type Said = Extract<Entry, { type: "user" | "notice" | "review" | "summary" }>;

/** Milliseconds since the epoch. `to` is null while it lasts. */
export interface Interval {
  from: number;
  to: number | null;
}

export interface Phase extends Interval {
  kind: Mark["kind"] | "queued";
  detail?: string;
}

/** One row of the waterfall. */
export type Span = Interval & { key: string } & (
    | { type: "phase"; phase: Phase }
    | { type: "prompt" | Said["type"]; text: string }
    /** `input` is what the model hadn't seen before this step. */
    | { type: "step"; number: number; step: Step; input: string[] }
    | { type: "broken"; call: BrokenCall }
    | { type: "thinking"; number: number }
    /** `held`: it can't start until the user answers. */
    | { type: "call"; call: Call; held: boolean }
  );

export interface Lane extends Interval {
  run: RunSpan;
  phases: Phase[];
  spans: Span[];
}

/** A lane for each run, since a follow-up days later would flatten a shared axis. */
export function lanesOf(
  { runs, entries, context }: Pick<Trace, "runs" | "entries" | "context">,
  locale: Locale,
): Lane[] {
  const lanes = runs.map((run): Lane => {
    return {
      run,
      from: Date.parse(run.created_at),
      to: timeOf(run.finished_at),
      phases: phasesOf(run, locale),
      spans: [],
    };
  });
  let unseen = context ? [context] : [];
  for (const [at, entry] of entries.entries()) {
    const created = Date.parse(entry.created_at);
    const lane =
      (entry.type === "assistant"
        ? lanes.find(({ run }) => run.id === entry.run_id)
        : lanes.findLast(({ from }) => from <= created)) ?? lanes[0];
    if (entry.type === "assistant" && lane) {
      lane.spans.push(...spansOfStep(entry, lane, unseen));
      unseen = entry.calls.flatMap((call) => call.output ?? []);
    } else if (isSaid(entry) && lane) {
      const type = at === 0 && entry.type === "user" ? "prompt" : entry.type;
      lane.spans.push({ type, key: entry.id, from: created, to: created, text: entry.text });
      unseen = [...unseen, entry.text];
    }
  }
  for (const lane of lanes) lane.spans = withBrokenCalls(lane);
  return lanes.map((lane) => ({ ...lane, spans: withPhases([...lane.spans, ...stepInFlight(lane)], lane.phases) }));
}

/** Puts the calls that left no message among the others, in the order of time. */
function withBrokenCalls({ spans, run }: Lane): Span[] {
  const rows = [...spans];
  for (const call of run.broken_calls) {
    const [from, to] = [Date.parse(call.started_at), Date.parse(call.ended_at)];
    const next = rows.findIndex((row) => row.type !== "call" && row.from >= to);
    rows.splice(next === -1 ? rows.length : next, 0, { type: "broken", key: call.id, call, from, to });
  }
  return rows;
}

function phasesOf(run: RunSpan, locale: Locale): Phase[] {
  const untilMark = (index: number): number | null => timeOf(run.marks[index]?.at ?? run.finished_at);
  const marked = run.marks.map((mark, index): Phase => {
    return {
      kind: mark.kind,
      detail: translated(mark, "detail", locale),
      from: Date.parse(mark.at),
      to: untilMark(index + 1),
    };
  });
  return [{ kind: "queued", from: Date.parse(run.created_at), to: untilMark(0) }, ...marked];
}

function spansOfStep(step: Step, lane: Lane, input: string[]): Span[] {
  const number = stepsIn(lane) + 1;
  const stored = Date.parse(step.created_at);
  const calls = step.calls.map((call): Span => {
    const to = call.output === null ? null : (timeOf(call.finished_at) ?? stored);
    // With no start on record, it began no sooner than the phase that it ended in, or is in.
    const phase = lane.phases.findLast(({ from }) => to === null || from <= to);
    const from = timeOf(call.started_at) ?? Math.max(stored, phase?.from ?? 0);
    const held = to === null && call.started_at === null && (phase?.kind === "approval" || phase?.kind === "question");
    return { type: "call", key: call.id, call, held, from, to };
  });
  return [
    { type: "step", key: step.id, number, step, input, from: timeOf(step.started_at) ?? stored, to: stored },
    ...calls,
  ];
}

/** A step is stored only once the model has answered. Until then it shows as a run that works with no call open. */
function stepInFlight(lane: Lane): Span[] {
  const phase = lane.phases.at(-1);
  if (phase?.kind !== "working" || phase.to !== null || lane.spans.some((span) => span.to === null)) return [];
  const from = Math.max(phase.from, ...lane.spans.map((span) => span.to ?? 0));
  return [{ type: "thinking", key: "thinking", number: stepsIn(lane) + 1, from, to: null }];
}

/** Puts a row for each wait among the others, but never between a step and its calls. */
function withPhases(spans: Span[], phases: Phase[]): Span[] {
  const rows = [...spans];
  for (const [index, phase] of phases.entries()) {
    if (phase.kind === "working") continue;
    const next = rows.findIndex((row) => row.type !== "call" && row.type !== "phase" && row.from > phase.from);
    const row: Span = { type: "phase", key: `phase-${index}`, phase, from: phase.from, to: phase.to };
    rows.splice(next === -1 ? rows.length : next, 0, row);
  }
  return rows;
}

function stepsIn(lane: Lane): number {
  return lane.spans.filter((span) => span.type === "step").length;
}

function isSaid(entry: Entry): entry is Said {
  return entry.type === "user" ? !entry.queued : ["notice", "review", "summary"].includes(entry.type);
}

function timeOf(iso: string | null): number | null {
  return iso === null ? null : Date.parse(iso);
}
