import { invalidInline } from "./errors";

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
    throw invalidInline(
      field,
      "The address must look like https://api.example.com/v1.",
      "地址的格式应类似 https://api.example.com/v1。",
    );
  }
  if (url.username || url.password || url.search) {
    throw invalidInline(
      field,
      "The address is stored and shown in the clear, so it can't hold a password or a query.",
      "地址会以明文保存和显示，因此不能包含密码或查询参数。",
    );
  }
  return tidyBaseUrl(url.origin + url.pathname);
}
