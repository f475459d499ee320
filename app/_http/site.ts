import { isIP } from "node:net";
import { hostname } from "node:os";
import { Refusal } from "@/lib/domain/errors";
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
    const shown = JSON.stringify(host.slice(0, 100));
    return new Refusal("forbidden", {
      en: `Belfry doesn't answer to the host ${shown}. If that is its address, set BELFRY_URL to it.`,
      zh: `Belfry 不响应主机名 ${shown}。如果这是它的地址，请将 BELFRY_URL 设为该地址。`,
    });
  }
  const origin = headers.get("origin");
  if (origin === null || origin === site.publicUrl) return null;
  // The port counts, since browsers send a host's cookies to all of its ports; so does the public address's scheme.
  if (parseUrl(origin)?.host === addressed.host && site.publicUrl !== `https://${addressed.host}`) return null;
  const shown = JSON.stringify(origin.slice(0, 100));
  return new Refusal("forbidden", {
    en: `Belfry takes no requests from pages at ${shown}. If that is its address, set BELFRY_URL to it.`,
    zh: `Belfry 不接受来自 ${shown} 页面的请求。如果这是它的地址，请将 BELFRY_URL 设为该地址。`,
  });
}
