import { invalid } from "./errors";
import type { SavedMcpServer } from "./settings";

/** Stands for a saved secret in the JSON that is shown. Sent back unchanged, it keeps that secret. */
export const MASK = "••••••••";

const SECRET_NAME = /key|token|secret|passw|auth|credential|cookie/i;

/** Credentials that people put in addresses and arguments. The first group is the label that stays. */
const INLINE_SECRET =
  /(:\/\/[^\s:/@]+:)([^\s/]+)(?=@)|((?:key|token|secret|password|authorization)=|\b(?:Bearer|Basic) )([^\s&]+)/gi;

type Hide = (secret: string, name?: string) => string;

function hideInline(text: string, hide: Hide): string {
  return text.replace(INLINE_SECRET, (_, user?: string, password?: string, label?: string, value?: string) =>
    user === undefined ? `${label}${hide(value ?? "")}` : `${user}${hide(password ?? "")}`,
  );
}

function mapValues(values: Record<string, string>, change: (value: string, name: string) => string): typeof values {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(value, name)]));
}

function hideSecrets(server: SavedMcpServer, hide: Hide): SavedMcpServer {
  const hideFilled: Hide = (value, name) => (value === "" ? "" : hide(value, name));
  if ("url" in server) {
    return { ...server, url: hideInline(server.url, hide), headers: mapValues(server.headers, hideFilled) };
  }
  const args = server.args.map((arg, at) =>
    /^--?[\w-]*(key|token|secret|password)$/i.test(server.args[at - 1] ?? "") ? hide(arg) : hideInline(arg, hide),
  );
  return { ...server, args, env: mapValues(server.env, hideFilled) };
}

export function maskServer(server: SavedMcpServer): SavedMcpServer {
  return hideSecrets(server, () => MASK);
}

export function isMasked(server: SavedMcpServer): boolean {
  return JSON.stringify(server).includes(MASK);
}

/** What to blank out of logs and transcripts. A value such as `production` or a folder would blank out too much. */
export function secretsOf(server: SavedMcpServer): string[] {
  const found: string[] = [];
  hideSecrets(server, (secret, name) => {
    const bare = secret.replace(/^(Bearer|Basic) /i, "");
    if (name === undefined || SECRET_NAME.test(name) || /^(?=.*\d)[\w.+=-]{20,}$/.test(bare)) found.push(bare);
    else hideInline(secret, (inner) => String(found.push(inner)));
    return MASK;
  });
  return found;
}

/** Puts the saved secrets back where `edited` still shows the mask. */
export function unmaskServer(name: string, edited: SavedMcpServer, saved: SavedMcpServer | undefined): SavedMcpServer {
  const restored = saved === undefined ? edited : restore(edited, saved);
  if (!isMasked(restored)) return restored;
  throw invalid("mcp_servers", "mcp.hiddenValue", { name, mask: MASK });
}

function restore(edited: SavedMcpServer, saved: SavedMcpServer): SavedMcpServer {
  const shown = maskServer(saved);
  const keep = (from: Record<string, string>) => (value: string, key: string) =>
    value === MASK ? (from[key] ?? value) : value;
  if ("url" in edited && "url" in saved && "url" in shown) {
    // Headers never follow an edit to another host.
    if (new URL(edited.url).origin !== new URL(saved.url).origin) return edited;
    const url = edited.url === shown.url ? saved.url : edited.url;
    return { ...edited, url, headers: mapValues(edited.headers, keep(saved.headers)) };
  }
  if ("command" in edited && "command" in saved && "command" in shown) {
    const taken = new Set<number>();
    const args = edited.args.map((arg, at) => {
      const same = (was: string, wasAt: number): boolean =>
        was === arg && !taken.has(wasAt) && (arg !== MASK || shown.args[wasAt - 1] === edited.args[at - 1]);
      const from = shown.args.findIndex(same);
      if (!arg.includes(MASK) || from === -1) return arg;
      // Two arguments may look alike once masked, so each saved one is taken only once.
      taken.add(from);
      return saved.args[from] ?? arg;
    });
    return { ...edited, args, env: mapValues(edited.env, keep(saved.env)) };
  }
  return edited;
}
