import { clip } from "../text";

/** Undoes what keyboards and word processors do to ASCII: full-width forms, long dashes, invisible marks, quotes. */
export function asTyped(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[\u2010-\u2015\u2212]+/g, "-")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^["'`“”‘’] ?(.*?) ?["'`“”‘’]$/, "$1");
}

/** A value as a refusal shows it. */
export function quoted(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(clip(value, 60)) : clip(JSON.stringify(value) ?? "", 60);
}

export function asString(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
