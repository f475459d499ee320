import { type RefObject, useLayoutEffect } from "react";

/** How far each address was scrolled. The browser remembers this only for the window, which never scrolls here. */
const places = new Map<string, number>();
/** The address that Back or Forward led to, until the user does something else. */
let returnedTo: string | null = null;

if (typeof window !== "undefined") {
  // Captured, since the router's own listener may render the page at once.
  addEventListener("popstate", () => (returnedTo = location.href), { capture: true });
  for (const name of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(name, () => (returnedTo = null), { capture: true, passive: true });
  }
}

/** Where the page was left, if Back or Forward has just returned to it. */
export function keptPlace(): number | undefined {
  return returnedTo === null ? undefined : places.get(returnedTo);
}

/** Notes how far an element is scrolled, for Back and Forward. A chat forgets its end, which moves. */
export function useKeptPlace(scroller: RefObject<HTMLElement | null>, atEnd?: "forget"): void {
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const top = keptPlace();
    // The rows may still be on their way.
    const filling = new MutationObserver(() => restore());
    const restore = (): void => {
      if (top !== undefined && returnedTo !== null) element.scrollTop = top;
      if (top === undefined || returnedTo === null || element.scrollTop >= top - 1) filling.disconnect();
    };
    const note = (): void => {
      const ended = element.scrollHeight - element.scrollTop - element.clientHeight < 2;
      if (atEnd && ended) places.delete(location.href);
      else places.set(location.href, element.scrollTop);
    };
    filling.observe(element, { childList: true, subtree: true });
    restore();
    // A fresh visit starts at the top, and a later Back must not return to where an earlier one was.
    if (returnedTo === null) places.delete(location.href);
    element.addEventListener("scroll", note, { passive: true });
    return () => {
      filling.disconnect();
      element.removeEventListener("scroll", note);
    };
  }, [scroller, atEnd]);
}
