"use client";

import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { SCRIM } from "./dialog";
import { useReturnFocus } from "./return-focus";

interface SheetProps {
  open: boolean;
  onOpenChange(open: boolean): void;
  /** Its accessible name. */
  title: string;
  side: "left" | "right";
  className?: string;
  children: ReactNode;
}

/** A panel that slides over the page from one edge. */
export function Sheet({ open, onOpenChange, title, side, className, children }: SheetProps): ReactNode {
  const focus = useReturnFocus();
  return (
    <Dialog.Root open={open} onOpenChange={onOpenChange}>
      <Dialog.Portal>
        <Dialog.Overlay className={SCRIM} />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={focus.onCloseAutoFocus}
          onOpenAutoFocus={(event) => {
            focus.onOpenAutoFocus();
            // On the panel itself: its first button would raise a tooltip, which then takes the first Escape.
            event.preventDefault();
            (event.target as HTMLElement).focus();
          }}
          className={cn(
            "fixed inset-y-0 z-50 flex w-72 max-w-full animate-slide-in flex-col bg-canvas shadow-floating outline-none",
            side === "left" ? "left-0 border-r" : "right-0 border-l [--slide-from:1.5rem]",
            className,
          )}
        >
          <Dialog.Title className="sr-only">{title}</Dialog.Title>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
