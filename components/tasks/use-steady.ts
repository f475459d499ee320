import { type DOMAttributes, useRef, useState } from "react";

const SETTLE_MS = 1500;

interface Steady<Item> {
  items: Item[];
  /** For the element that holds the list. */
  pointer: Pick<DOMAttributes<Element>, "onPointerMove" | "onPointerLeave">;
}

/** While the pointer moves over a list, its rows change but keep their places, so a click can't land on a newcomer. */
export function useSteady<Item extends { id: string }>(latest: Item[]): Steady<Item> {
  const [held, setHeld] = useState(false);
  const [shown, setShown] = useState(latest);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  const byId = new Map(latest.map((item) => [item.id, item]));
  const items = held ? shown.map((item) => byId.get(item.id) ?? item) : latest;
  if (items.length !== shown.length || items.some((item, at) => item !== shown[at])) setShown(items);

  function hold(): void {
    setHeld(true);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setHeld(false), SETTLE_MS);
  }

  return { items, pointer: { onPointerMove: hold, onPointerLeave: () => setHeld(false) } };
}
