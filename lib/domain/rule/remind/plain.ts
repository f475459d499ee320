import { GRAMMARS } from "./grammars";

/** A text as the grammars see it, with the way back to what was typed. */
export interface Plain {
  text: string;
  /** What was typed for this part of `text`. */
  typed(start: number, end?: number): string;
}

const VARIANTS = new Map([
  ...GRAMMARS.flatMap(({ variants = [] }) => [...variants]),
  ...[..."‐‑‒–—―−"].map((dash) => [dash, "-"] as const),
  ["’", "'"],
  ["〜", "~"],
]);

/** Quotations and addresses are never the time. */
const VERBATIM = /"[^"]{1,500}"|“[^”]{1,500}”|「[^」]{1,500}」|《[^》]{1,500}》|`[^`]{1,500}`|\bhttps?:\/\/[!-~]+/g;

function fold(char: string): string {
  if (/\s/.test(char)) return " ";
  const narrow = /[\uFF01-\uFF5E]/.test(char) ? char.normalize("NFKC") : char;
  return /[A-Z]/.test(narrow) ? narrow.toLowerCase() : (VARIANTS.get(narrow) ?? narrow);
}

export function plainOf(typed: string): Plain {
  const chars: string[] = [];
  const places: number[] = [];
  for (let at = 0; at < typed.length; at++) {
    const char = fold(typed.charAt(at));
    if (/\p{Cf}/u.test(char) || (char === " " && (chars.at(-1) ?? " ") === " ")) continue;
    chars.push(char);
    places.push(at);
  }
  const text = chars.join("").replace(VERBATIM, (verbatim) => "…".repeat(verbatim.length));
  return { text, typed: (start, end = text.length) => typed.slice(places[start] ?? typed.length, places[end]) };
}
