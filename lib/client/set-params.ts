/** Changes the address's query; a blank value removes its key. Next follows the History API, so this makes no request. */
export function setParams(changes: Record<string, string | undefined>): void {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  history.replaceState(null, "", url);
}
