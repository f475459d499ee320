import { useSyncExternalStore } from "react";
import { SESSION_KEY } from "@/lib/domain/wire/access";
import { createSignal } from "./signal";

const changed = createSignal();
let ended = false;

function setEnded(next: boolean): void {
  ended = next;
  changed.emit();
}

/** The half of the credential that, unlike the cookie, servers on this host's other ports never get. */
export function sessionKey(): string {
  return localStorage.getItem(SESSION_KEY) ?? "none";
}

export function saveSessionKey(key: string): void {
  localStorage.setItem(SESSION_KEY, key);
  setEnded(false);
}

/** After Sign out: also drops what was typed, since the next person here may be another. */
export function leaveSession(): void {
  localStorage.removeItem(SESSION_KEY);
  sessionStorage.clear();
  location.assign("/sign-in");
}

export function hasSessionEnded(): boolean {
  return ended;
}

export function useSessionEnded(): boolean {
  return useSyncExternalStore(changed.subscribe, hasSessionEnded, () => false);
}

export function onSessionResumed(listener: () => void): () => void {
  return changed.subscribe(() => ended || listener());
}

/**
 * Adds the key to every request to our own origin, and notes when it is refused. It wraps the global `fetch`, since
 * Next offers no other way to put a header on a server action.
 */
export function sendSessionKey(): void {
  const plainFetch = window.fetch;
  window.fetch = async (input, init) => {
    const request = input instanceof Request ? input : null;
    if (new URL(request?.url ?? String(input), location.href).origin !== location.origin)
      return plainFetch(input, init);
    const headers = new Headers(init?.headers ?? request?.headers);
    const key = sessionKey();
    headers.set(SESSION_KEY, key);
    const response = await plainFetch(input, { ...init, headers });
    // A slow answer may be about a session that has since been replaced.
    if (response.status === 401 && key === sessionKey()) setEnded(true);
    return response;
  };
  // Another tab has signed in.
  window.addEventListener("storage", ({ key, newValue }) => {
    if (key === SESSION_KEY && newValue) setEnded(false);
  });
}
