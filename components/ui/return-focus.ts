import { useRef } from "react";

interface FocusHandlers {
  onOpenAutoFocus(): void;
  onCloseAutoFocus(event: Event): void;
}

/** Radix returns the focus only to a Trigger of its own, and our dialogs are opened by state. */
export function useReturnFocus(): FocusHandlers {
  const opener = useRef<Element | null>(null);
  return {
    onOpenAutoFocus() {
      opener.current = document.activeElement;
    },
    onCloseAutoFocus(event) {
      event.preventDefault();
      if (opener.current instanceof HTMLElement && document.activeElement === document.body) opener.current.focus();
    },
  };
}
