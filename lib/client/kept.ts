import { useSyncExternalStore } from "react";
import { createSignal } from "./signal";

// What a person has typed or begun, by name. It outlasts a closed dialog, a change of page and a reload of this tab.

const changed = createSignal();
const held = new Map<string, unknown>();

interface KeepOptions {
  /** It may hold a secret, so it stays out of the browser's storage and is gone after a reload. */
  secret?: boolean;
}

export function readKept<Value>(name: string): Value | undefined {
  if (!held.has(name)) held.set(name, JSON.parse(sessionStorage.getItem(`kept:${name}`) ?? "null") ?? undefined);
  return held.get(name) as Value | undefined;
}

/** Undefined forgets it. */
export function keep(name: string, value: unknown, { secret }: KeepOptions = {}): void {
  held.set(name, value);
  sessionStorage.removeItem(`kept:${name}`);
  try {
    if (value !== undefined && !secret) sessionStorage.setItem(`kept:${name}`, JSON.stringify(value));
  } catch (error) {
    // Full storage must not stop the typing, which is still held until a reload.
    if (!(error instanceof DOMException && error.name === "QuotaExceededError")) throw error;
  }
  changed.emit();
}

export function useKept<Value>(name: string): Value | undefined {
  return useSyncExternalStore(
    changed.subscribe,
    () => readKept<Value>(name),
    () => undefined,
  );
}
