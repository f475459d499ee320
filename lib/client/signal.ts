export interface Signal {
  subscribe(listener: () => void): () => void;
  emit(): void;
}

/** The subscription half of a store for useSyncExternalStore. */
export function createSignal(): Signal {
  const listeners = new Set<() => void>();
  return {
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    emit: () => listeners.forEach((listener) => listener()),
  };
}
