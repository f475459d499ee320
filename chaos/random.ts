import { createHash } from "node:crypto";

export interface Random {
  between(low: number, high: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** `count` items in random order, using each once before any again, so that a short run still gets every kind. */
  deal<Item>(items: readonly Item[], count: number): Item[];
}

/** A stream of its own for each purpose, so that no draw depends on the order in which processes happened to run. */
export function randomFor(seed: number, purpose: string): Random {
  let drawn = 0;
  const next = (): number =>
    createHash("sha1").update(`${seed} ${purpose} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (low: number, high: number): number => low + Math.floor(next() * (high - low + 1));
  return {
    between,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)] as Item,
    deal<Item>(items: readonly Item[], count: number) {
      let deck: Item[] = [];
      return Array.from({ length: count }, () => {
        if (deck.length === 0) deck = [...items];
        return deck.splice(between(0, deck.length - 1), 1)[0] as Item;
      });
    },
  };
}
