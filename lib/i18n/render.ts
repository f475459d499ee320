import { IntlMessageFormat } from "intl-messageformat";
import type { ICUArgs } from "use-intl/core";
import type { Locale, Words } from "./locales";

export type KeyOf<Messages> = {
  [Key in keyof Messages & string]: Messages[Key] extends string ? Key : `${Key}.${KeyOf<Messages[Key]>}`;
}[keyof Messages & string];

type MessageAt<Messages, Key> = Key extends `${infer Head extends keyof Messages & string}.${infer Rest}`
  ? MessageAt<Messages[Head], Rest>
  : Messages[Key & keyof Messages];

/** A value that is itself `Words` is put in in the message's language. */
type Value = string | number | Words;

type Placeholders<Message> = ICUArgs<
  Message & string,
  { ICUArgument: Value; ICUNumberArgument: number; ICUDateArgument: never }
>;

/** The values that a message's placeholders need, as a list of none or one. */
export type ValuesOf<Messages, Key> = keyof Placeholders<MessageAt<Messages, Key>> extends never
  ? []
  : [values: Placeholders<MessageAt<Messages, Key>>];

const ICU_SYNTAX = /[{}]|'['<>]/;

const compiled = new Map<string, IntlMessageFormat>();

export function messageAt(messages: object, key: string): string | undefined {
  return key.split(".").reduce<unknown>((part, name) => part && Reflect.get(part, name), messages) as
    string | undefined;
}

export function render(messages: object, locale: Locale, key: string, values: object = {}): string {
  const message = messageAt(messages, key) as string;
  // The first formatter loads ICU's locale data, which a short command would wait for only to describe its options.
  if (!ICU_SYNTAX.test(message)) return message;
  const cacheKey = `${locale} ${message}`;
  const format = compiled.get(cacheKey) ?? new IntlMessageFormat(message, locale, undefined, { ignoreTag: true });
  compiled.set(cacheKey, format);
  const localized = Object.entries(values as Record<string, Value>).map(([name, value]) => [
    name,
    typeof value === "object" ? value[locale] : value,
  ]);
  return format.format(Object.fromEntries(localized)) as string;
}
