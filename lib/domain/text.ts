/** Postgres text holds neither NUL nor half a surrogate pair. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** As `clip`, by the text's size in UTF-8. */
export function clipBytes(text: string, max: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(max));
  return clip(text, read);
}

/** Keeps both ends, where a long text tends to have its point. */
export function clipMiddle(text: string, max: number): string {
  if (text.length <= max) return text;
  const half = Math.floor(max / 2);
  return `${text.slice(0, half)}\n[… ${text.length - 2 * half} characters left out …]\n${text.slice(text.length - half)}`.toWellFormed();
}

/** A title or label made from the start of a message. */
export function headline(text: string, max = 60): string {
  const firstLine = text.trim().split("\n", 1)[0] ?? "";
  return clip(firstLine.replace(/\s+/g, " ").trim(), max);
}

/** Errs high: English and code take about four bytes a token, and a Chinese character, of three bytes, about one token. */
export function estimateTokens(text: string): number {
  const bytes = new TextEncoder().encode(text).length;
  return Math.ceil((bytes + 0.3 * (bytes - text.length)) / 3.6);
}

/** A card renders Markdown, and text from outside must stay text in it. */
export function fenced(text: string, language = ""): string {
  const safe = text.replace(/`{10,}/g, "`".repeat(10));
  const longest = Math.max(2, ...(safe.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${safe}\n${fence}`;
}

/** As `fenced`, for a name or a short command within a line. */
export function inlineCode(text: string): string {
  const line = text.replace(/\s+/g, " ").replace(/`{10,}/g, "`".repeat(10));
  const fence = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}
