"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { cn } from "./cn";

/** Folding away less than this would save no room. */
const SLACK = 60;

/** Folds content that is taller than `height` pixels, with a button for the rest. */
export function Clamp({ height, children }: { height: number; children: ReactNode }): ReactNode {
  const t = useTranslations("ui");
  const content = useRef<HTMLDivElement>(null);
  const [tall, setTall] = useState(false);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    const element = content.current;
    if (!element) return;
    const measure = (): void => setTall(element.offsetHeight > height + SLACK);
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, [height]);

  const folded = tall && !open;
  return (
    <>
      <div
        style={{ maxHeight: folded ? height : undefined }}
        className={cn(folded && "overflow-hidden mask-b-from-[calc(100%-3rem)]")}
      >
        <div ref={content}>{children}</div>
      </div>
      {tall && (
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="mt-1 h-6 rounded-sm text-xs font-medium text-brass hover:underline"
        >
          {t(open ? "showLess" : "showAll")}
        </button>
      )}
    </>
  );
}
