import { LANGUAGES } from "./languages";
import { inEachLocale, type Words } from "./locales";

/** "a, b and c", or as a disjunction "a, b or c". */
export function listOf(items: readonly (string | Words)[], type: Intl.ListFormatType = "conjunction"): Words {
  return inEachLocale((locale) =>
    new Intl.ListFormat(LANGUAGES[locale].listTag, { type })
      .formatToParts(items.map((item) => (typeof item === "string" ? item : item[locale])))
      // Intl sets no spaces around a Chinese "and", which would run into the names beside it.
      .map(({ type: part, value }) => (part === "literal" && /^\p{L}+$/u.test(value) ? ` ${value} ` : value))
      .join(""),
  );
}
