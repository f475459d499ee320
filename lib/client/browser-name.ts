// Most specific first: Edge also says Chrome, Chrome also says Safari, and Android also says Linux.
const BROWSERS = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  macOS: /Macintosh/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

/** "Firefox · macOS", or the first word of a User-Agent that names neither. */
export function browserName(userAgent: string): string {
  const names = [BROWSERS, SYSTEMS].flatMap(
    (table) => Object.entries(table).find(([, pattern]) => pattern.test(userAgent))?.[0] ?? [],
  );
  return names.join(" · ") || (userAgent.split(" ")[0] ?? "");
}
