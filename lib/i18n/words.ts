import { PLAIN, SERVER } from "./catalogue";
import type { server } from "./en";
import { inEachLocale, type Words } from "./locales";
import { type KeyOf, messageAt, render, type ValuesOf } from "./render";

export type MessageKey = KeyOf<typeof server>;
export type MessageValues<Key extends MessageKey> = ValuesOf<typeof server, Key>;

/** How each message was made, so that `plainly` can say it again in other words. */
const SOURCES = new WeakMap<Words, { key: string; values: object | undefined }>();

/** Renders a message in every language, since its reader's is often not known until it is shown. */
export function words<Key extends MessageKey>(key: Key, ...[values]: MessageValues<Key>): Words {
  const said = inEachLocale((locale) => render(SERVER[locale], locale, key, values));
  SOURCES.set(said, { key, values });
  return said;
}

/** The same message as a page says it: of the form's fields, not of the API's arguments. */
export function plainly(said: Words): Words {
  const source = SOURCES.get(said);
  if (!source) return said;
  const { key, values = {} } = source;
  const parts = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "object" ? plainly(value) : value,
  ]);
  return inEachLocale((locale) => {
    const messages = messageAt(PLAIN[locale].server, key) ? PLAIN[locale].server : SERVER[locale];
    return render(messages, locale, key, Object.fromEntries(parts));
  });
}
