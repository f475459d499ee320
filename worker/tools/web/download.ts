import dns from "node:dns";
import type { LookupFunction } from "node:net";
import { unescape } from "node:querystring";
import type { Response } from "undici";
import { mayConnect, parseWebUrl, privateAddress } from "@/lib/domain/address";
import { isRefusal, messageOf } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { config } from "@/lib/host/config";
import { codeOf } from "@/lib/host/workspace/paths";

export interface Download {
  /** After redirects. */
  url: string;
  status: number;
  contentType: string;
  body: Buffer;
  /** Whether the body was longer than we take. */
  cut: boolean;
}

const HEADERS = {
  "user-agent": "Mozilla/5.0 (compatible; Belfry)",
  accept: "text/markdown, text/html;q=0.9, */*;q=0.8",
};

/** Gets a URL. Throws a Refusal for a private address that isn't allowed, and returns the cause of a network error. */
export async function download(address: string, signal: AbortSignal): Promise<Download | { unreachable: string }> {
  const allow = config().fetchAllow;
  let url = parseWebUrl(address, allow, "url");
  // Once bundled, a CommonJS package that is imported lazily has only a default export.
  const { Agent, fetch } = (await import("undici")).default;
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), LIMITS.fetchSeconds * 1000);
  const either = AbortSignal.any([signal, late.signal]);
  try {
    for (let hop = 0; hop <= LIMITS.redirects; hop++) {
      // A dispatcher for each hop, so that no connection is reused without its address being checked.
      const dispatcher = new Agent({ connect: { lookup: guardedLookup(url, allow) } });
      try {
        const { href, headers } = withoutCredentials(url);
        const response = await fetch(href, { dispatcher, headers, redirect: "manual", signal: either });
        const location = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
        if (location === null) return await readBody(response);
        url = parseWebUrl(new URL(location, url).href, allow, "url");
      } finally {
        await dispatcher.destroy();
      }
    }
    return { unreachable: "it redirects too many times" };
  } catch (error) {
    signal.throwIfAborted();
    const cause = error instanceof Error && error.cause ? error.cause : error;
    // fetch gives a network error a cause. One without is our bug, and mustn't be reported as an outage.
    if (isRefusal(cause) || (cause === error && !codeOf(error) && !late.signal.aborted)) throw cause;
    return {
      unreachable: late.signal.aborted ? `no answer in ${LIMITS.fetchSeconds} s` : (codeOf(cause) ?? messageOf(cause)),
    };
  } finally {
    clearTimeout(timer);
  }
}

/** Checks the addresses that the socket will use, so that DNS rebinding can't get past the check. */
function guardedLookup(url: URL, allow: string[]): LookupFunction {
  return (hostname, options, done) => {
    dns.lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error) return done(error, []);
      const allowed = found.filter(({ address }) => mayConnect(url, address, allow));
      const [first] = allowed;
      if (!first) return done(privateAddress(url, "url"), []);
      return options.all ? done(null, allowed) : done(null, first.address, first.family);
    });
  };
}

/** fetch refuses user:password@ in a URL, which people use for pages behind basic authentication. */
function withoutCredentials(url: URL): { href: string; headers: Record<string, string> } {
  if (!url.username && !url.password) return { href: url.href, headers: HEADERS };
  const login = Buffer.from(unescape(`${url.username}:${url.password}`)).toString("base64");
  return { href: url.origin + url.pathname + url.search, headers: { ...HEADERS, authorization: `Basic ${login}` } };
}

async function readBody(response: Response): Promise<Download> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LIMITS.fetchBytes) break;
  }
  return {
    url: response.url,
    status: response.status,
    contentType: response.headers.get("content-type") ?? "",
    body: Buffer.concat(chunks, Math.min(size, LIMITS.fetchBytes)),
    cut: size > LIMITS.fetchBytes,
  };
}
