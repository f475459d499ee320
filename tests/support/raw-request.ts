import { type IncomingHttpHeaders, request } from "node:http";
import { text } from "node:stream/consumers";

interface Raw {
  method?: string;
  headers?: Record<string, string>;
  /** Sent, but the request is left unfinished, so an answer proves that the server didn't wait for its end. */
  unfinishedBody?: Buffer;
}

/** For what fetch won't send: a Host of our choosing, or a body that never ends. */
export function rawRequest(
  url: string,
  { method, headers, unfinishedBody }: Raw = {},
): Promise<{ status: number; headers: IncomingHttpHeaders; body: string }> {
  return new Promise((resolve, reject) => {
    const sent = request(url, { method, headers, agent: false }, (response) => {
      text(response).then((body) => {
        resolve({ status: response.statusCode ?? 0, headers: response.headers, body });
        sent.destroy();
      }, reject);
    });
    sent.on("error", reject);
    if (unfinishedBody) sent.write(unfinishedBody);
    else sent.end();
  });
}
