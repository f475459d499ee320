"use client";

import { useRouter } from "next/navigation";
import { type ComponentProps, type MouseEvent, type ReactNode, useRef } from "react";
import { useShortcuts } from "@/lib/client/keys";
import { cn } from "./cn";

const STEPS: Record<string, number> = { j: 1, k: -1 };

/** Moves the focus to the next or previous of `rows` on j and k. */
export function stepThrough(rows: HTMLElement[], event: Pick<KeyboardEvent, "key" | "preventDefault">): void {
  const step = STEPS[event.key];
  if (!step || rows.length === 0) return;
  event.preventDefault();
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  rows[at === -1 ? 0 : at + step]?.focus();
}

/** The layout is fixed: give every Th but the main one a width, and hide lesser columns with `max-md:hidden`. */
export function Table({ label, className, ...rest }: ComponentProps<"table"> & { label: string }): ReactNode {
  const table = useRef<HTMLTableElement>(null);
  useShortcuts((event) => {
    // With several tables on a page, j and k run through them all, and the first one does the moving.
    const rows = [...document.querySelectorAll<HTMLElement>("main tr[data-href]")];
    if (rows[0] && table.current?.contains(rows[0])) stepThrough(rows, event);
  });
  return <table ref={table} aria-label={label} className={cn("w-full table-fixed", className)} {...rest} />;
}

const CELL = "truncate border-b px-2 text-left first:pl-4 last:pr-4 md:first:pl-6 md:last:pr-6";

export function Th({ className, ...rest }: ComponentProps<"th">): ReactNode {
  return <th scope="col" className={cn(CELL, "relative h-8 text-xs font-medium text-faint", className)} {...rest} />;
}

export function Td({ className, ...rest }: ComponentProps<"td">): ReactNode {
  return <td className={cn(CELL, "relative h-9", className)} {...rest} />;
}

/** With `href`, a click or Enter opens it. Keep a real Link in its main cell, for the Tab key and new tabs. */
export function Row({ href, className, ...rest }: ComponentProps<"tr"> & { href?: string }): ReactNode {
  const router = useRouter();
  if (!href) return <tr className={className} {...rest} />;

  const open = ({ target, currentTarget }: MouseEvent): void => {
    // React also bubbles clicks here from a row's menus and dialogs, which sit elsewhere in the document.
    const onRow = target instanceof Element && currentTarget.contains(target) && !target.closest("a, button, input");
    if (onRow && getSelection()?.isCollapsed !== false) router.push(href);
  };
  return (
    <tr
      data-href={href}
      tabIndex={-1}
      onClick={open}
      onKeyDown={(event) => event.key === "Enter" && event.target === event.currentTarget && router.push(href)}
      className={cn("cursor-pointer -outline-offset-2 hover:bg-sunken focus-visible:bg-sunken", className)}
      {...rest}
    />
  );
}
