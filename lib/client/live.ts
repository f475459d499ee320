import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useMemo, useSyncExternalStore } from "react";
import type { Page } from "@/lib/domain/wire/page";
import { api, withParams } from "./api";
import { freshen, rowsVersion, subscribeToRows } from "./rows";
import type { RereadOn } from "./socket";

export interface Live<Data> {
  /** Undefined until the first answer, and so always on the server and during hydration. */
  data: Data | undefined;
  error: Error | null;
  reload(): void;
}

export interface LiveList<Item> extends Live<Item[]> {
  hasMore: boolean;
  loadingMore: boolean;
  loadMore(): void;
}

const NOT_HYDRATED = -1;
/** Back can return to a row only while the pages above it are still held. */
const LOADED_PAGES_KEPT_MS = 3_600_000;

/** The snapshot with later rows and pending patches laid over it. */
export function useFresh<Data>(snapshot: Data | undefined): Data | undefined {
  const version = useSyncExternalStore(subscribeToRows, rowsVersion, () => NOT_HYDRATED);
  // A page can hydrate after the shell has filled the cache, and must still match what the server rendered.
  return useMemo(() => (version === NOT_HYDRATED ? undefined : freshen(snapshot)), [snapshot, version]);
}

/** One answer of the REST API, kept current. A null path reads nothing. */
export function useLive<Data>(path: string | null, on: RereadOn = {}): Live<Data> {
  const query = useQuery({
    queryKey: [path],
    queryFn: () => api<Data>(path ?? ""),
    enabled: path !== null,
    meta: { on },
  });
  return { data: useFresh(query.data), error: query.error, reload: () => void query.refetch() };
}

/** A paged list, kept current. When the path changes, the old items stay until the new ones come. */
export function useLiveList<Item>(path: string, on: RereadOn = {}): LiveList<Item> {
  const query = useInfiniteQuery({
    queryKey: [path, "pages"],
    queryFn: ({ pageParam }) => api<Page<Item>>(withParams(path, { cursor: pageParam })),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next_cursor,
    placeholderData: keepPreviousData,
    gcTime: LOADED_PAGES_KEPT_MS,
    meta: { on },
  });
  const items = useMemo(() => query.data?.pages.flatMap((page) => page.items), [query.data]);
  return {
    data: useFresh(items),
    error: query.error,
    reload: () => void query.refetch(),
    hasMore: query.hasNextPage,
    loadingMore: query.isFetchingNextPage,
    loadMore: () => void query.fetchNextPage(),
  };
}
