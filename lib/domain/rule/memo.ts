/** Remembers up to `size` answers, forgetting the oldest first. */
export function memo<Key, Value>(size: number, compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      if (known.size >= size) known.delete(known.keys().next().value as Key);
      known.set(key, value);
    }
    return value;
  };
}
