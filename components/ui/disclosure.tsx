import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";

/** The `<summary>` of a `<details>`, with the chevron that everything else here unfolds by. */
export function Disclosure({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <summary className={cn("flex w-fit list-none items-center gap-1 rounded-sm text-muted hover:text-ink", className)}>
      <ChevronRight className="size-3.5 shrink-0 text-faint transition-transform in-[[open]]:rotate-90" />
      {children}
    </summary>
  );
}
