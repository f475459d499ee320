import type { Adapter } from "../adapter";
import { PLAIN } from "../dialects";
import { basicAuth, post, undelivered } from "../http";
import { bytesOf, fit, renderBody } from "../markup";

/** From 4,096 bytes on, ntfy makes the message an attachment. */
const MESSAGE_BYTES = 4000;

/** Published as JSON, so that no text goes into a header. Plain, since not all of ntfy's apps render Markdown. */
export const ntfy: Adapter<"ntfy"> = async (
  { server, topic, token },
  { title, body, plainChars, link, urgent },
  signal,
) => {
  // Measured as JSON, whose size has a limit of its own.
  const message = fit(
    body,
    MESSAGE_BYTES,
    (part) => renderBody(part, plainChars, PLAIN),
    (text) => bytesOf([text]),
  );
  const credentials = token.includes(":") ? basicAuth(token) : { authorization: `Bearer ${token}` };
  const payload = { topic, title, message, click: link?.url, priority: urgent ? 4 : 3 };
  const answer = await post(`${server}/`, payload, signal, token ? credentials : {});
  if (!answer.ok || !answer.json.id) throw undelivered(answer, answer.json.error);
};
