import { useSyncExternalStore } from "react";
import { createSignal } from "./signal";

/** Stands for the conversation that a first message will create. */
export const NEW_CHAT = "new";
export const COMPOSER_ID = "composer";

const changed = createSignal();

/** What is typed in a conversation's composer. It outlasts a change of page and a reload. */
export function readUnsent(chat: string): string {
  return sessionStorage.getItem(`unsent:${chat}`) ?? "";
}

export function writeUnsent(chat: string, text: string): void {
  if (text) sessionStorage.setItem(`unsent:${chat}`, text);
  else sessionStorage.removeItem(`unsent:${chat}`);
  changed.emit();
}

export function useUnsent(chat: string): string {
  return useSyncExternalStore(
    changed.subscribe,
    () => readUnsent(chat),
    () => "",
  );
}

export function focusComposer(): void {
  const composer = document.getElementById(COMPOSER_ID);
  if (!(composer instanceof HTMLTextAreaElement)) return;
  composer.focus();
  composer.setSelectionRange(composer.value.length, composer.value.length);
}

/** Puts words before whatever is typed already, for the user to go on from. */
export function startMessage(chat: string, opening: string): void {
  const typed = readUnsent(chat);
  if (!typed.startsWith(opening)) writeUnsent(chat, opening + typed);
  requestAnimationFrame(focusComposer);
}
