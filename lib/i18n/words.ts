import { SERVER } from "./catalogue";
import type { server } from "./en";
import { inEachLocale, type Words } from "./locales";
import { type KeyOf, render, type ValuesOf } from "./render";

export type MessageKey = KeyOf<typeof server>;
export type MessageValues<Key extends MessageKey> = ValuesOf<typeof server, Key>;

/** Renders a message in every language, since its reader's is often not known until it is shown. */
export function words<Key extends MessageKey>(key: Key, ...[values]: MessageValues<Key>): Words {
  return inEachLocale((locale) => render(SERVER[locale], locale, key, values));
}
