import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";

/** A titled text that can be copied whole. */
export function Sheet({ title, text, children }: { title: string; text: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="panel px-4 pt-1.5 pb-3.5">
      <div className="-mr-2.5 flex items-center justify-between">
        <h2 className="text-xs font-medium text-faint">{title}</h2>
        <CopyButton text={text} />
      </div>
      {children}
    </section>
  );
}
