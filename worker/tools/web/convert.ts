import { htmlToMarkdown } from "@mdream/js";
import { decodeBuffer } from "encoding-sniffer";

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
  const text = decodeBuffer(Buffer.from(body), { transportLayerEncodingLabel: charset, defaultEncoding: "utf-8" });
  if (!html) return text.trim();
  const plugins = { filter: { exclude: NOT_TEXT }, ...(base === null && { tagOverrides: { a: "span" } }) };
  return htmlToMarkdown(text, { origin: base ?? undefined, plugins }).trim();
}
