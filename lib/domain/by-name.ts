import { LANGUAGES } from "@/lib/i18n/languages";

const KIND = new RegExp(
  Object.values(LANGUAGES)
    .map(({ nameAffixes }) => nameAffixes.source)
    .join("|"),
  "g",
);

function spoken(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]+/g, " ")
    .trim();
}

const READINGS: ((name: string) => string)[] = [
  (name) => name,
  spoken,
  (name) => spoken(name).replace(KIND, "") || spoken(name),
];

/** Those that `given` names, by the strictest reading that finds any. Never a mere likeness: the next act may be a delete. */
export function byName<Item>(items: Item[], nameOf: (item: Item) => string, given: string): Item[] {
  for (const read of READINGS) {
    const wanted = read(given);
    const found = items.filter((item) => read(nameOf(item)) === wanted);
    if (found.length > 0) return found;
  }
  return [];
}

/** Whether `text` holds `name`, and not just as part of a longer word. Chinese marks no ends of words. */
export function mentions(text: string, name: string): boolean {
  const words = (each: string): string =>
    ` ${each
      .toLowerCase()
      .replace(/[a-z\d]+|\S/gu, "$& ")
      .replace(/\s+/g, " ")}`;
  return words(text).includes(words(name));
}
