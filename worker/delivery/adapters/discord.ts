import type { Adapter } from "../adapter";
import { markdownDialect } from "../dialects";
import { afterSeconds, post, undelivered } from "../http";
import { fit, renderBody } from "../markup";

/** An embed's description; a message's own content holds only 2,000. */
const DESCRIPTION_CHARS = 4096;

const COLOURS = { usual: 0xb8862d, urgent: 0xd9483b };

const DIALECT = markdownDialect((raw) => raw.replace(/[\\*_~`|<[\]]|^[#>-]/gm, "\\$&"));

export const discord: Adapter<"discord"> = async (config, { title, body, plainChars, link, urgent }, signal) => {
  const url = new URL(config.url);
  // Without it, a message that isn't saved gives no error.
  url.searchParams.set("wait", "true");
  const embed = {
    title: DIALECT.text(title),
    description: fit(
      body,
      DESCRIPTION_CHARS,
      (part) => renderBody(part, plainChars, DIALECT),
      ({ length }) => length,
    ),
    url: link?.url,
    color: urgent ? COLOURS.urgent : COLOURS.usual,
  };
  const answer = await post(url, { embeds: [embed], allowed_mentions: { parse: [] } }, signal);
  if (!answer.ok || !answer.json.id)
    throw undelivered(answer, answer.json.message, afterSeconds(answer.json.retry_after));
};
