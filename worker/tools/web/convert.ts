import { htmlToMarkdown } from "@mdream/js";
import { getEncoding } from "encoding-sniffer/sniffer";
import { decodeText } from "@/lib/domain/decode-text";

interface Conversion {
  body: Uint8Array;
  charset: string | undefined;
  html: boolean;
  /** What links are relative to; null leaves their targets out. */
  base: string | null;
}

const NOT_TEXT = ["img", "svg", "template", "iframe", "select"];

/** Bytes to text, and HTML to Markdown. Runs off the main thread, since a large page takes seconds. */
export function convert({ body, charset, html, base }: Conversion): string {
  // A page may declare its charset in a <meta> tag instead of a header.
  const text = decodeText(body, getEncoding(body, { transportLayerEncodingLabel: charset, defaultEncoding: "utf-8" }));
  if (!html) return text.trim();
  const plugins = { filter: { exclude: NOT_TEXT }, ...(base === null && { tagOverrides: { a: "span" } }) };
  return htmlToMarkdown(text, { origin: base ?? undefined, plugins }).trim();
}
