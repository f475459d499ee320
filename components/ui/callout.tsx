import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES } from "./badge";
import { cn } from "./cn";

const ICONS = { neutral: Info, ok: CircleCheck, warn: TriangleAlert, danger: CircleAlert };

interface CalloutProps {
  tone?: keyof typeof ICONS;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A sentence or two that must not be missed: a failure, a warning, the outcome of a test. */
export function Callout({ tone = "neutral", action, className, children }: CalloutProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={cn("flex flex-wrap items-center gap-x-3 gap-y-2 rounded-lg px-3 py-2", TONES[tone], className)}>
      <div className="flex min-w-0 grow basis-56 gap-2">
        <Icon className="mt-0.5 size-4 shrink-0" />
        <div className="min-w-0 wrap-anywhere text-ink">{children}</div>
      </div>
      {action && <div className="flex flex-wrap gap-1.5 text-ink">{action}</div>}
    </div>
  );
}
