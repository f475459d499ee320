import { LANGUAGES } from "@/lib/i18n/languages";

const SCALES = new Map([["", 1], ...Object.values(LANGUAGES).flatMap(({ scales }) => Object.entries(scales))]);

/**
 * Reads "10,000,000", "128k" or "$2.50". Null for what is no number or could be read two ways:
 * "1,5" always, and "10.000" where the amount is `whole`.
 */
export function parseAmount(typed: string, whole = false): number | null {
  const text = typed.normalize("NFKC").replaceAll("。", ".").trim().toLowerCase();
  const match = /^\$?\s*([1-9]\d{0,2}(?:[, _]\d{3})+|\d*)(\.\d+)?\s*(\D{0,2})$/.exec(text);
  const [, integer = "", fraction = "", suffix = ""] = match ?? [];
  const scale = SCALES.get(suffix);
  if (scale === undefined || integer + fraction === "" || (whole && fraction !== "" && scale === 1)) return null;
  const value = Number(integer.replace(/\D/g, "") + fraction) * scale;
  return whole ? Math.round(value) : value;
}
