import { SERVER } from "@/lib/i18n/catalogue";
import { inEachLocale, type Locale, type Words } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";
import type { Fact } from "../wire/approval";

const DEEPEST = 6;

/** Belfry's own arguments are in the catalogue. An MCP server's `repoName` or `repo_name` becomes "Repo name". */
function labelOf(name: string, locale: Locale): string {
  const known: Record<string, string> = SERVER[locale].approvals.argument;
  if (Object.hasOwn(known, name)) return known[name] ?? name;
  const spaced = name.replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`);
  return spaced.replace(/(?<=.)_(?=.)/g, " ").replace(/^./u, (first) => first.toUpperCase());
}

function valueOf(value: unknown): Words {
  if (typeof value === "boolean") return words(value ? "approvals.yes" : "approvals.no");
  if (value === null || value === "") return words("approvals.empty");
  if (typeof value !== "object") return inEachLocale(() => String(value));
  return Object.keys(value).length === 0 ? words("approvals.empty") : inEachLocale(() => JSON.stringify(value));
}

function factsAt(path: string[], value: unknown): Fact[] {
  const parts = typeof value === "object" && value !== null && path.length < DEEPEST ? Object.entries(value) : [];
  if (parts.length > 0) {
    return parts.flatMap(([name, part], at) => factsAt([...path, Array.isArray(value) ? `${at + 1}` : name], part));
  }
  const label = inEachLocale((locale) => path.map((name) => labelOf(name, locale)).join(" › "));
  return path.length === 0 ? [] : [{ label, value: valueOf(value) }];
}

/** A call's arguments as labelled text, with a row for each value however deep it lies. */
export function argumentFacts(input: unknown): Fact[] {
  return factsAt([], input);
}
