import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { Axis } from "./axis";
import type { Interval, Phase } from "./spans";

const STRIPES = "bg-[repeating-linear-gradient(135deg,currentColor_0_2px,transparent_2px_5px)]";

/** Hollow, solid and striped, so that the three states differ without colour too. */
export const FILLS = {
  queued: "border border-control bg-sunken",
  working: "bg-info",
  waiting: `${STRIPES} text-warn/55 ring-1 ring-warn/55 ring-inset`,
  tool: "bg-control",
  error: "bg-danger",
};

export const PHASE_FILLS: Record<Phase["kind"], keyof typeof FILLS> = {
  queued: "queued",
  resumed: "queued",
  handed_over: "queued",
  working: "working",
  subagents: "waiting",
  approval: "waiting",
  question: "waiting",
  retry: "waiting",
};

interface BarProps {
  axis: Axis;
  interval: Interval;
  fill: keyof typeof FILLS;
  className?: string;
}

export function Bar({ axis, interval, fill, className }: BarProps): ReactNode {
  return (
    <span
      style={axis.place(interval)}
      className={cn(
        "absolute top-1/2 h-1 min-w-0.75 -translate-y-1/2 rounded-xs transition-[left,width] duration-300 @xl:h-2.5",
        FILLS[fill],
        className,
      )}
    />
  );
}

/** A moment rather than a stretch. */
export function Point({ axis, at, className }: { axis: Axis; at: number; className: string }): ReactNode {
  return (
    <span
      style={{ left: axis.place({ from: at, to: at }).left }}
      className={cn(
        "absolute top-1/2 size-2 -translate-1/2 rotate-45 ring-2 ring-surface transition-[left] duration-300",
        className,
      )}
    />
  );
}

/** The room that bars are placed in, with a line at each tick. */
export function Track({
  axis,
  className,
  children,
}: {
  axis: Axis;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const { ticks, length } = axis;
  return (
    <span
      aria-hidden
      style={{ backgroundSize: `${((ticks[1] ?? length) / length) * 100}% 100%` }}
      className={cn(
        "relative block self-stretch @max-xl:col-span-full @max-xl:mb-1.5 @max-xl:h-1.5 @xl:bg-[linear-gradient(to_right,var(--color-line)_1px,transparent_1px)]",
        className,
      )}
    >
      {children}
    </span>
  );
}
