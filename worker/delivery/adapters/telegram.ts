import type { Adapter } from "../adapter";
import { type Dialect, escapeHtml, HTML, withoutMentions } from "../dialects";
import { afterSeconds, post, undelivered } from "../http";
import { fit, renderBody } from "../markup";

/** Telegram counts after parsing, so counting the tags too errs on the safe side. */
const TEXT_CHARS = 4096;

const DIALECT: Dialect = { ...HTML, text: (raw) => escapeHtml(withoutMentions(raw)) };

export const telegram: Adapter<"telegram"> = async (
  { server, token, chat_id },
  { title, body, plainChars, link },
  signal,
) => {
  const head = DIALECT.bold(DIALECT.text(title));
  const foot = link ? `\n\n${DIALECT.link(link.url, link.text)}` : "";
  const text = fit(
    body,
    TEXT_CHARS,
    (part) => `${head}\n\n${renderBody(part, plainChars, DIALECT)}${foot}`,
    ({ length }) => length,
  );
  const payload = { chat_id, text, parse_mode: "HTML", link_preview_options: { is_disabled: true } };
  const answer = await post(`${server}/bot${token}/sendMessage`, payload, signal);
  if (answer.json.ok === true) return;
  const parameters = answer.json.parameters as { retry_after?: unknown } | undefined;
  throw undelivered(answer, answer.json.description, afterSeconds(parameters?.retry_after));
};
