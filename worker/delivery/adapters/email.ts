import { once } from "node:events";
import { connect } from "node:net";
import { createTransport } from "nodemailer";
import { messageOf } from "@/lib/domain/errors";
import { words } from "@/lib/i18n/words";
import { type Adapter, type Message, Undelivered } from "../adapter";
import { type Dialect, HTML } from "../dialects";
import { renderBody } from "../markup";

const PORTS: Record<string, number> = { starttls: 587, tls: 465, none: 25 };

/** A longer result goes whole, but as text alone. */
const HTML_CHARS = 20_000;

const DIALECT: Dialect = {
  ...HTML,
  table(rows) {
    const lines = rows.map((cells, at) => cells.map((cell) => (at === 0 ? `<th>${cell}</th>` : `<td>${cell}</td>`)));
    const body = lines.map((cells) => `<tr>${cells.join("")}</tr>`).join("");
    return `<table border="1" cellpadding="6" style="border-collapse:collapse">${body}</table>`;
  },
};

function contentOf({ body, plainChars, link }: Message): { text: string; html?: string } {
  const text = link ? `${body}\n\n${link.text}: ${link.url}` : body;
  if (body.length > HTML_CHARS) return { text };
  const html = renderBody(body, plainChars, DIALECT) + (link ? `\n\n${DIALECT.link(link.url, link.text)}` : "");
  return { text, html: `<div style="font-family:sans-serif;line-height:1.5">${html.replaceAll("\n", "<br>")}</div>` };
}

/** In SMTP a 4xx is temporary and a 5xx is final. */
function undelivered(error: unknown): Undelivered {
  const { responseCode, code } = error as { responseCode?: number; code?: string };
  if (!responseCode) return new Undelivered(words("delivery.cause.unreachable"), true, messageOf(error) || code);
  return new Undelivered(words("delivery.cause.refused"), responseCode < 500, messageOf(error));
}

export const email: Adapter<"email"> = async (config, message, signal) => {
  const { host, security, user, password, from, to } = config;
  const port = Number(config.port) || (PORTS[security] ?? 0);
  // Our own socket, since nodemailer has no other way to be interrupted.
  const connection = connect({ host, port });
  signal.addEventListener("abort", () => connection.destroy());
  let rejected: unknown[];
  try {
    await once(connection, "connect", { signal });
    const transport = createTransport({
      ...{ host, port, connection },
      // Port 465 never speaks in the clear, whatever was chosen.
      secure: security === "tls" || port === PORTS.tls,
      requireTLS: security === "starttls",
      ignoreTLS: security === "none",
      auth: password ? { user: user || from, pass: password } : undefined,
    });
    ({ rejected } = await transport.sendMail({
      ...contentOf(message),
      from: { name: "Belfry", address: from },
      to,
      subject: message.title,
      messageId: `<${message.id}@${from.split("@")[1]}>`,
      // Keeps out-of-office replies away.
      headers: { "Auto-Submitted": "auto-generated" },
    }));
  } catch (error) {
    throw undelivered(error);
  } finally {
    connection.destroy();
  }
  if (rejected.length === 0) return;
  // Another attempt would reach the others twice.
  throw new Undelivered(words("delivery.cause.someRecipients"), false, rejected.join(", "));
};
