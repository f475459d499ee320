import { z } from "zod";
import { parseBaseUrl } from "./base-url";
import { invalid } from "./errors";
import { PROVIDERS } from "./model-target";
import type { ProviderName, Settings } from "./settings";

type Connection = Settings["providers"][ProviderName];

export const ConnectionChange = z.strictObject({
  base_url: z.string().max(2000).nullable().optional().describe("Null: the provider's own address"),
  api_key: z.string().max(4000).optional().describe("Left out, the saved key stays, unless the address changes"),
  forget_key: z.boolean().optional().describe("Removes the saved key, and keeps the address"),
});
export type ConnectionChange = z.infer<typeof ConnectionChange>;

/** A connection to try before it is saved. */
export const ConnectionDraft = ConnectionChange.extend({
  provider: z.enum(PROVIDERS),
  model: z.string().trim().max(280).optional(),
});
export type ConnectionDraft = z.infer<typeof ConnectionDraft>;

/** Takes a key as it is copied: with quotes, a `NAME=` or a `Bearer` before it, or invisible characters. */
export function parseApiKey(field: string, typed: string): string {
  const key = typed
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/^(export\s+)?[A-Z_]*KEY\s*=\s*/, "")
    .replace(/^["'“‘](.*)["'”’]$/, "$1")
    .replace(/^Bearer\s+/i, "");
  if (/^[\x21-\x7e]+$/.test(key)) return key;
  throw invalid(field, "config.connection.badKey");
}

/** The one place that decides where a key may go: never to another address than it was given for. */
export function changeConnection(current: Connection, change: ConnectionChange): Connection {
  const typedUrl = change.base_url === undefined ? current.baseUrl : change.base_url;
  const baseUrl =
    typedUrl === current.baseUrl ? typedUrl : typedUrl?.trim() ? parseBaseUrl("base_url", typedUrl) : null;
  if (change.api_key?.trim()) return { baseUrl, apiKey: parseApiKey("api_key", change.api_key) };
  return { baseUrl, apiKey: baseUrl === current.baseUrl && !change.forget_key ? current.apiKey : null };
}

/** Refuses a connection that no call could be made on. */
export function requireComplete(provider: ProviderName, { apiKey, baseUrl }: Connection): void {
  if (provider === "compatible" && baseUrl === null) {
    throw invalid("base_url", "config.connection.noAddress");
  }
  if (provider !== "compatible" && apiKey === null) {
    throw invalid("api_key", "config.connection.noKey");
  }
}
