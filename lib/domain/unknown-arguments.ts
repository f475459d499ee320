import { distance } from "fastest-levenshtein";
import { listOf } from "@/lib/i18n/list";
import { inEachLocale } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";
import { invalid } from "./errors";
import { clip, storable } from "./text";

const MOST_NAMED = 10;
const NAME_CHARS = 60;

export interface UnknownArgument {
  /** The keys of the objects that it lies in. */
  within: string[];
  name: string;
  /** The names that would have been understood in its place. */
  known: string[];
}

function letters(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** A name that is part of another, as `cron` is of `cron_expr`, counts as nearer than its edit distance says. */
function nearest(name: string, known: string[]): string | undefined {
  const given = letters(name);
  const gap = (candidate: string): number => {
    const other = letters(candidate);
    const share = distance(given, other) / Math.max(given.length, other.length);
    return other.includes(given) || given.includes(other) ? share / 3 : share;
  };
  return known.toSorted((a, b) => gap(a) - gap(b))[0];
}

/** Names them all at once, since a model pays a step for each refusal. */
export function refuseUnknown(unknown: UnknownArgument[]): void {
  const named = unknown.slice(0, MOST_NAMED).map(({ within, name, known }) => ({
    field: [...within, name].map((key) => storable(clip(key, NAME_CHARS))).join("."),
    near: nearest(clip(name, NAME_CHARS), known),
    known,
  }));
  const [first] = named;
  if (!first) return;
  const each = named.map(({ field, near }) => {
    const name = JSON.stringify(field);
    return near ? words("input.withNearest", { name, near }) : inEachLocale(() => name);
  });
  throw invalid(first.field, "input.unknown", {
    count: unknown.length,
    names: inEachLocale((locale) => listOf(each.map((one) => one[locale]))[locale]),
    knownCount: first.known.length,
    known: first.known.join(", "),
  });
}
