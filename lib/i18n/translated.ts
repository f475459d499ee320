import { parseStored } from "@/lib/domain/stored-json";
import { type Locale, LOCALES, type Words } from "./locales";

// A text that Belfry wrote is kept in English, with its translations beside it: packed into one column in a row, and
// as a field for each language on the wire, such as `error_zh` beside `error`.

type Foreign = Exclude<Locale, "en">;

const FOREIGN = LOCALES.filter((locale): locale is Foreign => locale !== "en");

export type Translations<Field extends string, Value = string | null> = Record<`${Field}_${Foreign}`, Value>;

export function translationFields<Field extends string, Value>(
  field: Field,
  valueIn: (locale: Foreign) => Value,
): Translations<Field, Value> {
  const fields = FOREIGN.map((locale) => [`${field}_${locale}`, valueIn(locale)]);
  return Object.fromEntries(fields) as Translations<Field, Value>;
}

export function packTranslations({ en: _en, ...others }: Words): string {
  return JSON.stringify(others);
}

export function unpackTranslations<Field extends string>(field: Field, packed: string | null): Translations<Field> {
  // If they are damaged, the English is shown.
  const texts: Partial<Words> = Object(packed && parseStored(packed));
  return translationFields(field, (locale) => texts[locale] ?? null);
}

/** The field in the reader's language. What a user or a model wrote has no translation, and is given as it is. */
export function translated<Field extends string, Row extends Partial<Record<Field, string | null>>>(
  row: Row,
  field: Field,
  locale: Locale,
): Row[Field] {
  return row[`${field}_${locale}` as Field] || row[field];
}
