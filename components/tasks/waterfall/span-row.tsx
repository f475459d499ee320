import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Duration } from "@/components/ui/time";
import type { Axis } from "./axis";
import { Bar, type FILLS, PHASE_FILLS, Point, Track } from "./bar";
import { hasDetails, SpanDetails } from "./span-details";
import { SpanLabel } from "./span-label";
import type { Interval, Span } from "./spans";

/** Label, duration, track. Where it is narrow, the track goes under the other two. */
export const GRID =
  "grid w-full grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 px-3 text-left @xl:grid-cols-[minmax(0,1fr)_4.5rem_40%]";

function fillOf(span: Span): keyof typeof FILLS | null {
  if (span.type === "phase") return PHASE_FILLS[span.phase.kind];
  if (span.type === "broken") return "error";
  if (span.type === "call" && span.held) return "waiting";
  if (span.type === "call") {
    if (span.call.stopped) return "queued";
    return span.call.is_error ? "error" : "tool";
  }
  return span.type === "step" || span.type === "thinking" ? "working" : null;
}

export function Elapsed({ interval: { from, to } }: { interval: Interval }): ReactNode {
  const iso = (ms: number): string => new Date(ms).toISOString();
  return <Duration from={iso(from)} to={to === null ? null : iso(to)} className="text-right text-xs text-faint" />;
}

export function SpanRow({ span, axis }: { span: Span; axis: Axis }): ReactNode {
  const [chosen, setChosen] = useState<boolean | null>(null);
  const opens = hasDetails(span);
  const open = chosen ?? (span.type === "call" && span.call.is_error && !span.call.stopped);
  const fill = fillOf(span);
  const resume = span.type === "phase" && (span.phase.kind === "resumed" || span.phase.kind === "handed_over");

  const cells = (
    <>
      <span
        className={cn(
          "flex h-8 min-w-0 items-center gap-2 [&_svg]:size-3.5 [&_svg]:shrink-0",
          span.type === "call" && "pl-5.5",
        )}
      >
        <ChevronRight className={cn("text-faint transition-transform", open && "rotate-90", !opens && "invisible")} />
        <SpanLabel span={span} />
      </span>
      {fill ? <Elapsed interval={span} /> : <span />}
      <Track axis={axis} className={cn(!fill && "@max-xl:hidden")}>
        {fill && <Bar axis={axis} interval={span} fill={fill} className={cn(span.to === null && "animate-pulse")} />}
        {(!fill || resume) && <Point axis={axis} at={span.from} className={resume ? "bg-brass" : "bg-muted"} />}
      </Track>
    </>
  );
  if (!opens) return <li className={cn(GRID, resume && "bg-brass-soft")}>{cells}</li>;
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setChosen(!open)}
        className={cn(GRID, "-outline-offset-2 hover:bg-hover/60", resume && "bg-brass-soft")}
      >
        {cells}
      </button>
      {open && (
        <div className="grid grid-cols-1 gap-2 border-y bg-canvas px-3 py-3 @xl:pl-8.5">
          <SpanDetails span={span} />
        </div>
      )}
    </li>
  );
}
