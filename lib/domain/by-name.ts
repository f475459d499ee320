/** What people put around a name to say what kind of thing it is. */
const KIND = /^(?:the|my) | (?:reminder|schedule|cron job|cron|job|task)$|(?:的|那个|这个)?(?:定时任务|任务|提醒)$/g;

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
