import { useSearchParams } from "next/navigation";

/** Filters that other pages link to, and that this one can only clear. */
export const SCOPES = ["schedule_id", "conversation_id", "parent_id"] as const;

/** The address takes the REST API's own parameters. */
const KEYS = ["status", "live", "reason", "subagent_type", "origin", "q", ...SCOPES] as const;

export type Filter = Partial<Record<(typeof KEYS)[number], string>>;

export function useFilter(): Filter {
  const params = useSearchParams();
  return Object.fromEntries(KEYS.flatMap((key) => (params.get(key) ? [[key, params.get(key)]] : [])));
}

/** A blank value removes its key. Next follows the History API, so this needs no round trip to the server. */
export function setParams(changes: Filter & { new?: string }): void {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  history.replaceState(null, "", url);
}

export function clearFilter(): void {
  setParams(Object.fromEntries(KEYS.map((key) => [key, ""])));
}
