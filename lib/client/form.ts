import { endIntent } from "./intent";
import { keep, readKept, useKept } from "./kept";

export interface KeptForm<Fields> {
  /** Only what was edited, so that the other fields follow the stored row. */
  edits: Partial<Fields>;
  edited: boolean;
  change(changes: Partial<Fields>): void;
  /** After Save or Cancel. Closing the form in any other way keeps it. */
  discard(): void;
}

/** A form's edits. Give its `name` to `useAction` as `form`, so that all tries to save them are one intent. */
export function useKeptForm<Fields>(name: string, options?: { secret: boolean }): KeptForm<Fields> {
  const key = `form:${name}`;
  const edits = useKept<Partial<Fields>>(key);
  return {
    edits: edits ?? {},
    edited: edits !== undefined,
    change: (changes) => keep(key, { ...readKept<Partial<Fields>>(key), ...changes }, options),
    discard() {
      keep(key, undefined);
      endIntent(name);
    },
  };
}
