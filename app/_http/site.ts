import { isIP } from "node:net";
import { hostname } from "node:os";
import { type Refusal, refusal } from "@/lib/domain/errors";
import { type Config, config } from "@/lib/host/config";

type Site = Pick<Config, "host" | "publicUrl">;

function parseUrl(text: string): URL | null {
  return URL.canParse(text) ? new URL(text) : null;
}

/** DNS rebinding needs a name that the attacker controls, so only names are restricted, not addresses. */
function isOurName(name: string, { host, publicUrl }: Site): boolean {
  if (isIP(name.replace(/^\[|\]$/g, "")) || name === "localhost" || name.endsWith(".localhost")) return true;
  const machine = host === "0.0.0.0" || host === "::" ? [hostname(), `${hostname()}.local`] : [];
  return [host, publicUrl && new URL(publicUrl).hostname, ...machine].some((ours) => ours?.toLowerCase() === name);
}

/** Refuses a request that is addressed to a foreign name, or that a foreign page sent. */
export function checkSite(headers: Headers, site: Site = config()): Refusal | null {
  const host = headers.get("host") ?? "";
  const addressed = /^[\w.:[\]-]+$/.test(host) ? parseUrl(`http://${host}`) : null;
  if (!addressed || !isOurName(addressed.hostname.replace(/\.$/, ""), site)) {
    return refusal("forbidden", "http.foreignHost", { host: JSON.stringify(host.slice(0, 100)) });
  }
  const origin = headers.get("origin");
  if (origin === null || origin === site.publicUrl) return null;
  // The port counts, since browsers send a host's cookies to all of its ports; so does the public address's scheme.
  if (parseUrl(origin)?.host === addressed.host && site.publicUrl !== `https://${addressed.host}`) return null;
  return refusal("forbidden", "http.foreignOrigin", { origin: JSON.stringify(origin.slice(0, 100)) });
}
