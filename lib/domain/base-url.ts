/** One spelling for a server's address, also when the endpoint's path was pasted with it. */
export function tidyBaseUrl(url: string): string {
  return url
    .trim()
    .replace(/\/+$/, "")
    .replace(/\/(chat\/completions|completions|responses|messages|models)$/, "");
}
