import { type Query, QueryClient } from "@tanstack/react-query";
import { ApiError } from "./api";

const GATHER_MS = 15;
const PAUSE_MS = 250;

/** Only the browser ever fetches into it, so one for the module is safe during server rendering. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // Events say when to read again; nothing polls.
      staleTime: Infinity,
      // Belfry is usually on this very machine, where being offline means nothing.
      networkMode: "always",
      retry: (failures, error) => failures < 2 && !(error instanceof ApiError && error.status < 500),
    },
  },
});

const waiting = new Map<Query, (() => void)[]>();
const reading = new Set<Query>();

async function drain(query: Query): Promise<void> {
  reading.add(query);
  await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
  while (waiting.has(query)) {
    // A read in flight may have begun before the change, so it doesn't count. Its failure is in the query's state.
    if (query.state.fetchStatus === "fetching") await Promise.allSettled([query.promise]);
    const served = waiting.get(query) ?? [];
    waiting.delete(query);
    await queryClient.invalidateQueries({ predicate: (other) => other === query });
    served.forEach((resolve) => resolve());
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  reading.delete(query);
}

/** Reads the matching queries again (those not on screen, when next shown). A burst of calls costs one or two reads. */
export async function reread(matches: (query: Query) => boolean = () => true): Promise<void> {
  const reads = queryClient
    .getQueryCache()
    .findAll({ predicate: matches })
    .map(
      (query) =>
        new Promise<void>((resolve) => {
          waiting.set(query, [...(waiting.get(query) ?? []), resolve]);
          if (!reading.has(query)) void drain(query);
        }),
    );
  await Promise.all(reads);
}
