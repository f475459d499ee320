"use client";

import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { AlertDialog, Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { cn } from "./cn";
import { useReturnFocus } from "./return-focus";

export const SCRIM = "fixed inset-0 z-50 animate-appear bg-scrim";

// Anchored at the top, so that a form that grows doesn't move under the pointer.
export const DIALOG_BOX = "floating fixed inset-x-3 top-[6dvh] mx-auto flex max-h-[88dvh] flex-col rounded-xl";

interface DialogProps {
  open: boolean;
  onOpenChange(open: boolean): void;
  title: string;
  description?: ReactNode;
  /** For another width: `max-w-3xl`. */
  className?: string;
  children?: ReactNode;
}

/** Once something is entered in it, a click outside no longer closes it. */
export function Dialog({ open, onOpenChange, title, description, className, children }: DialogProps): ReactNode {
  const t = useTranslations("ui");
  const [entered, setEntered] = useState(false);
  if (entered && !open) setEntered(false);
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Portal>
        <Radix.Overlay className={SCRIM} />
        <Radix.Content
          {...useReturnFocus()}
          {...(description ? {} : { "aria-describedby": undefined })}
          onChange={() => setEntered(true)}
          onInteractOutside={(event) => entered && event.preventDefault()}
          className={cn(DIALOG_BOX, "max-w-lg", className)}
        >
          <div className="px-5 pt-4 pr-12 pb-3">
            <Radix.Title className="text-base font-semibold">{title}</Radix.Title>
            {description && <Radix.Description className="mt-0.5 text-muted">{description}</Radix.Description>}
          </div>
          <div className="min-h-0 overflow-y-auto px-5 pt-1 pb-5">{children}</div>
          <Radix.Close asChild>
            <Button variant="ghost" aria-label={t("close")} className="absolute top-3 right-3 w-8 px-0">
              <X />
            </Button>
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The buttons at the end of a dialog's form. They stay in view while it scrolls. */
export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="sticky -bottom-5 -mx-5 mt-4 -mb-5 flex flex-wrap items-center justify-end gap-2 rounded-b-xl border-t bg-surface px-5 py-3">
      {children}
    </div>
  );
}

interface ConfirmProps extends Pick<DialogProps, "open" | "onOpenChange" | "title"> {
  description: ReactNode;
  confirmLabel: string;
  onConfirm(): void;
}

/** Asks before something that can't be undone. It closes itself either way. */
export function Confirm({ open, onOpenChange, title, description, confirmLabel, onConfirm }: ConfirmProps): ReactNode {
  const t = useTranslations("ui");
  return (
    <AlertDialog.Root open={open} onOpenChange={onOpenChange}>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className={SCRIM} />
        <AlertDialog.Content {...useReturnFocus()} className={cn(DIALOG_BOX, "top-[24dvh] max-w-sm p-5")}>
          <AlertDialog.Title className="text-base font-semibold wrap-anywhere">{title}</AlertDialog.Title>
          <AlertDialog.Description className="mt-1.5 text-muted">{description}</AlertDialog.Description>
          <div className="mt-5 flex justify-end gap-2">
            <AlertDialog.Cancel asChild>
              <Button>{t("cancel")}</Button>
            </AlertDialog.Cancel>
            <AlertDialog.Action asChild>
              <Button variant="danger" onClick={onConfirm}>
                {confirmLabel}
              </Button>
            </AlertDialog.Action>
          </div>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}
