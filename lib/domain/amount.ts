const SCALES: Record<string, number> = {
  "": 1,
  k: 1e3,
  m: 1e6,
  b: 1e9,
  千: 1e3,
  万: 1e4,
  百万: 1e6,
  千万: 1e7,
  亿: 1e8,
};

/**
 * Reads "10,000,000", "128k", "500万" or "$2.50". Null for what is no number or could be read two ways:
 * "1,5" always, and "10.000" where the amount is `whole`.
 */
export function parseAmount(typed: string, whole = false): number | null {
  const text = typed.normalize("NFKC").replaceAll("。", ".").trim().toLowerCase();
  const match = /^\$?\s*([1-9]\d{0,2}(?:[, _]\d{3})+|\d*)(\.\d+)?\s*(\D{0,2})$/.exec(text);
  const [, integer = "", fraction = "", suffix = ""] = match ?? [];
  const scale = SCALES[suffix];
  if (scale === undefined || integer + fraction === "" || (whole && fraction !== "" && scale === 1)) return null;
  const value = Number(integer.replace(/\D/g, "") + fraction) * scale;
  return whole ? Math.round(value) : value;
}
