/** How one service spells each piece of formatting. `text`, `code` and `pre` get raw text; the rest get their output. */
export interface Dialect {
  text(raw: string): string;
  code(raw: string): string;
  pre(raw: string): string;
  bold(inner: string): string;
  italic(inner: string): string;
  strike(inner: string): string;
  quote(inner: string): string;
  link(url: string, label: string): string;
  table?(rows: string[][]): string;
}

/** An invisible character that keeps a service from recognising a mention or a tag. */
const BREAK = "\u200b";

/** Mentions such as `@everyone`, in any language, stay readable and notify nobody. Addresses keep their `@`. */
export function withoutMentions(text: string): string {
  return text.replace(/(?<![\w/])@(?=[\p{L}\p{N}!&])|@(?=everyone|here\b|all\b|所有人)/giu, `@${BREAK}`);
}

/** For a finished text, since pieces that are harmless alone can add up to a tag or an image. */
export function withoutTags(markdown: string): string {
  return markdown.replace(/<(?=\s*(?:at|person|img)\b)|!(?=\[)/gi, `$&${BREAK}`);
}

export function escapeHtml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

const same = (text: string): string => text;

export const PLAIN: Dialect = {
  ...{ text: same, code: same, pre: same, bold: same, italic: same, strike: same },
  quote: (inner) => inner.replace(/^/gm, "> "),
  link: (url, label) => (url === label || url === `${label}/` ? url : `${label} (${url})`),
};

export const HTML: Dialect = {
  text: escapeHtml,
  code: (raw) => `<code>${escapeHtml(raw)}</code>`,
  pre: (raw) => `<pre>${escapeHtml(raw)}</pre>`,
  bold: (inner) => `<b>${inner}</b>`,
  italic: (inner) => `<i>${inner}</i>`,
  strike: (inner) => `<s>${inner}</s>`,
  // Telegram allows no quotation inside another.
  quote: (inner) => `<blockquote>${inner.replace(/<\/?blockquote>/g, "")}</blockquote>`,
  link: (url, label) => `<a href="${escapeHtml(url)}">${label}</a>`,
};

/** Services agree on little more than this, and each escapes text in its own way. */
export function markdownDialect(escape: (raw: string) => string): Dialect {
  return {
    text: (raw) => escape(withoutMentions(raw)),
    code: (raw) => `\`${raw.replaceAll("`", "ˋ")}\``,
    pre: (raw) => `\`\`\`\n${raw.replace(/`(?=``)/g, `\`${BREAK}`)}\n\`\`\``,
    bold: (inner) => `**${inner}**`,
    italic: (inner) => `*${inner}*`,
    strike: (inner) => `~~${inner}~~`,
    quote: PLAIN.quote,
    link: (url, label) => (label.replaceAll("\\", "").startsWith("http") ? url : `[${label}](${url})`),
  };
}
