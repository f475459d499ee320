import { useSyncExternalStore } from "react";
import { createSignal } from "./signal";

const ticked = createSignal();
let now: number | undefined;

// One timer for the tab, so that every countdown turns over together.
if (typeof window !== "undefined") {
  setInterval(() => {
    now = Date.now();
    ticked.emit();
  }, 1000);
}

/**
 * Something worked out from the time, each second. The component renders again only when that value changes, so
 * return a primitive. It is null on the server and during hydration, which know neither the time nor the zone.
 */
export function useClock<Value extends string | number | boolean | null>(read: (now: number) => Value): Value | null {
  return useSyncExternalStore(
    ticked.subscribe,
    () => read((now ??= Date.now())),
    () => null,
  );
}

export function browserZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}
