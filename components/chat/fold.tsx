import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cn } from "@/components/ui/cn";

interface FoldProps {
  label: ReactNode;
  /** Beside the label while folded. */
  glimpse?: string;
  children: ReactNode;
}

export function Fold({ label, glimpse, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div className="min-w-0 text-sm text-muted">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex h-7 max-w-full items-center gap-2 rounded-md hover:text-ink"
      >
        <ChevronRight className={cn("size-3.5 shrink-0 text-faint transition-transform", open && "rotate-90")} />
        <span className="shrink-0 font-medium">{label}</span>
        {!open && glimpse && (
          <span aria-hidden className="truncate text-faint">
            {glimpse}
          </span>
        )}
      </button>
      {open && <div className="mt-0.5 mb-2 ml-1.5 border-l pl-4">{children}</div>}
    </div>
  );
}
