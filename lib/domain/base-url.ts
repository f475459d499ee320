import { invalid } from "./errors";

/** One spelling for a server's address, also when an endpoint's path was pasted with it. */
export function tidyBaseUrl(url: string): string {
  return url
    .trim()
    .replace(/\/+$/, "")
    .replace(/\/(chat\/completions|completions|responses|messages|models)$/, "");
}

/** Reads an address as typed. Without a scheme, one with a port or an IP address is taken for plain HTTP. */
export function parseBaseUrl(field: string, typed: string): string {
  const text = typed.normalize("NFKC").trim();
  const scheme = /^(localhost|[\d.]+|[^/]+:\d+)(\/|$)/i.test(text) ? "http://" : "https://";
  const whole = text.includes("://") ? text : scheme + text;
  const url = URL.canParse(whole) ? new URL(whole) : null;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw invalid(field, "config.address.badBase");
  }
  if (url.username || url.password || url.search) {
    throw invalid(field, "config.address.notSecret");
  }
  return tidyBaseUrl(url.origin + url.pathname);
}
