import { useEffect, useEffectEvent } from "react";

/** Safari ends the composition before the keydown of the Enter that confirms it, and marks that key with code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Hears plain keys, except while the user types in a field or has a dialog or menu open. */
export function useShortcuts(onKey: (event: KeyboardEvent) => void): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const busy = "input, textarea, select, [contenteditable], [role=dialog], [role=alertdialog], [role=menu]";
    if (!(event.target instanceof Element && event.target.closest(busy))) onKey(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => handle(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
