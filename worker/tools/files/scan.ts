import fs from "node:fs";
import path from "node:path";
import ignore, { type Ignore } from "ignore";
import picomatch from "picomatch";
import { decodeText } from "@/lib/domain/decode-text";
import { LIMITS } from "@/lib/domain/limits";
import type { Bounds } from "@/lib/host/workspace/paths";

interface ScanRequest extends Bounds {
  /** The real path of the folder or file to search. */
  start: string;
  /** Relative to `start`. */
  glob: string | string[];
  /** Lines to look for; without it, the paths are the results. */
  regex: RegExp | null;
}

interface ScanResult {
  results: string[];
  more: boolean;
  /** Files too large to search, and whatever couldn't be read. */
  skipped: string[];
}

/** The .gitignore files that apply, outermost first. */
type Rules = { folder: string; patterns: Ignore }[];

const EXCERPT_CHARS = 300;

/** Walks the workspace as git would see it, following no link. Runs off the main thread, so it may block. */
export function scan({ root, hidden, start, glob, regex }: ScanRequest): ScanResult {
  const wanted = picomatch(glob, { dot: true });
  const results: string[] = [];
  const skipped: string[] = [];

  function visit(entry: string, isFolder: boolean, inherited: Rules): void {
    const shown = path.relative(root, entry) || ".";
    try {
      if (isFolder) walk(entry, withRulesOf(entry, inherited));
      else
        results.push(...(regex ? matchesIn(readTextFile(entry), regex).map((match) => `${shown}:${match}`) : [shown]));
    } catch {
      skipped.push(shown);
    }
  }

  function walk(folder: string, rules: Rules): void {
    const entries = fs.readdirSync(folder, { withFileTypes: true }).toSorted((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of entries) {
      if (results.length > LIMITS.searchResults) return;
      const child = path.join(folder, entry.name);
      const isFolder = entry.isDirectory();
      if (entry.name === ".git" || hidden.includes(child)) continue;
      if (!isFolder && !(entry.isFile() && wanted(path.relative(start, child)))) continue;
      if (!isIgnored(child, isFolder, rules)) visit(child, isFolder, rules);
    }
  }

  visit(start, fs.lstatSync(start).isDirectory(), rulesAbove(start, root));
  return { results: results.slice(0, LIMITS.searchResults), more: results.length > LIMITS.searchResults, skipped };
}

function matchesIn(text: string, regex: RegExp): string[] {
  const matches: string[] = [];
  for (const [index, line] of (text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : []).entries()) {
    const at = line.search(regex);
    if (at < 0) continue;
    const from = line.length > EXCERPT_CHARS ? Math.max(0, at - 100) : 0;
    const to = from + EXCERPT_CHARS;
    matches.push(`${index + 1}: ${from > 0 ? "…" : ""}${line.slice(from, to)}${line.length > to ? "…" : ""}`);
    if (matches.length > LIMITS.searchResults) break;
  }
  return matches;
}

/** "" for what is binary or no regular file. */
function readTextFile(file: string): string {
  const fd = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  try {
    const stats = fs.fstatSync(fd);
    if (!stats.isFile()) return "";
    // A running command may have swapped a folder for a link since we listed it.
    if (process.platform === "linux" && fs.readlinkSync(`/proc/self/fd/${fd}`) !== file) throw new Error("moved");
    const head = Buffer.alloc(Math.min(stats.size, 8192));
    fs.readSync(fd, head, 0, head.length, 0);
    if (decodeText(head).includes("\0")) return "";
    if (stats.size > LIMITS.fileBytes) throw new RangeError("too large");
    return decodeText(fs.readFileSync(fd));
  } finally {
    fs.closeSync(fd);
  }
}

function withRulesOf(folder: string, rules: Rules): Rules {
  const file = path.join(folder, ".gitignore");
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isFile()) return rules;
  return [
    ...rules,
    { folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(readTextFile(file)) },
  ];
}

function rulesAbove(entry: string, root: string): Rules {
  if (entry === root) return [];
  const parent = path.dirname(entry);
  const rules = withRulesOf(parent, rulesAbove(parent, root));
  // An ignored folder is searched when it is asked for by name.
  return isIgnored(entry, true, rules) ? [] : rules;
}

function isIgnored(entry: string, isFolder: boolean, rules: Rules): boolean {
  return rules.reduce((ignored, { folder, patterns }) => {
    const verdict = patterns.test(path.relative(folder, entry) + (isFolder ? "/" : ""));
    return verdict.ignored || (ignored && !verdict.unignored);
  }, false);
}
