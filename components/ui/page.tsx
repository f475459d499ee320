"use client";

import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { createContext, type ReactNode, use, useEffect, useRef } from "react";
import { useKeptPlace } from "@/lib/client/kept-place";
import { cn } from "./cn";

/** What the shell adds to every page's header, and how it learns the page's name for the tab. */
export const PageChrome = createContext<{ start?: ReactNode; end?: ReactNode; setTitle?(title: string): void }>({});

interface PageHeaderProps {
  title: string;
  /** The list that a detail page belongs to. */
  parent?: { href: string; label: string };
  /** Buttons. Keep them few or icon-only: on a phone they share 390 px with the title. */
  actions?: ReactNode;
}

export function PageHeader({ title, parent, actions }: PageHeaderProps): ReactNode {
  const { start, end, setTitle } = use(PageChrome);
  useEffect(() => setTitle?.(title), [setTitle, title]);
  return (
    <header className="flex h-12 shrink-0 items-center gap-1.5 border-b px-2 md:pr-3 md:pl-6">
      {start}
      {parent && (
        <span className="flex shrink-0 items-center gap-1.5 text-muted max-sm:hidden">
          <Link href={parent.href} className="rounded-sm hover:text-ink">
            {parent.label}
          </Link>
          <ChevronRight className="size-3.5 text-faint" />
        </span>
      )}
      <h1 className="min-w-0 flex-1 truncate text-[0.875rem] font-semibold">{title}</h1>
      {actions}
      {end}
    </header>
  );
}

/** The header, and under it the part that scrolls. It has no padding, so that a Table runs from edge to edge. */
export function Page({
  children,
  className,
  ...header
}: PageHeaderProps & { children: ReactNode; className?: string }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  useKeptPlace(scroller);
  return (
    <>
      <PageHeader {...header} />
      <div ref={scroller} className={cn("relative min-h-0 flex-1 overflow-y-auto", className)}>
        {children}
      </div>
    </>
  );
}

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  id?: string;
  className?: string;
  children: ReactNode;
}

export function Section({ title, description, actions, id, className, children }: SectionProps): ReactNode {
  return (
    <section id={id} aria-label={title} className={cn("min-w-0 scroll-mt-6", className)}>
      <div className="mb-2.5 flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 grow basis-48">
          <h2 className="text-[0.875rem] font-semibold">{title}</h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {actions && <div className="flex items-center gap-1.5">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
