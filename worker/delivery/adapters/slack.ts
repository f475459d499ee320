import type { Adapter } from "../adapter";
import { type Dialect, escapeHtml, markdownDialect } from "../dialects";
import { post, undelivered } from "../http";
import { fit, render } from "../markup";

const SECTION_CHARS = 3000;

const MARKDOWN = markdownDialect(escapeHtml);

/** Every mention is written `<…>`, and Slack reads that inside code too. */
const MRKDWN: Dialect = {
  ...MARKDOWN,
  code: (raw) => MARKDOWN.code(escapeHtml(raw)),
  pre: (raw) => MARKDOWN.pre(escapeHtml(raw)),
  bold: (inner) => `*${inner}*`,
  italic: (inner) => `_${inner}_`,
  strike: (inner) => `~${inner}~`,
  link: (url, label) => `<${escapeHtml(url)}|${label}>`,
};

/** `verbatim` keeps Slack from turning a bare `@here` into a mention. */
function section(text: string): object {
  return { type: "section", text: { type: "mrkdwn", text, verbatim: true } };
}

export const slack: Adapter<"slack"> = async ({ url }, { title, body, link }, signal) => {
  const text = MRKDWN.text(title);
  const content = fit(
    body,
    SECTION_CHARS,
    (part) => render(part, MRKDWN),
    ({ length }) => length,
  );
  const blocks = [MRKDWN.bold(text), content, ...(link ? [MRKDWN.link(link.url, link.text)] : [])].map(section);
  const answer = await post(url, { text, blocks, unfurl_links: false, unfurl_media: false }, signal);
  if (!answer.ok || (answer.text.trim() !== "ok" && answer.json.ok !== true))
    throw undelivered(answer, answer.json.error);
};
