import JSON5 from "json5";
import { words } from "@/lib/i18n/words";
import { decodeTextStrictly } from "../decode-text";
import { invalid, messageOf, Refusal } from "../errors";
import { LIMITS } from "../limits";
import type { ImportSource } from "../wire/import";
import { readBelfryJob } from "./belfry";
import { clawSource, readClawJob } from "./claw";
import { isFields, type Job } from "./job";

/** Five time fields, or a word such as `@daily`, and then a command. */
const CRONTAB_LINE = /^[ \t]*(@[a-z]+[ \t]+|([\d*][\d*,/-]*[ \t]+){3}([\w*,/-]+[ \t]+){2})\S/m;

function isCrontab(text: string): boolean {
  return !/^[{[]/.test(text.trimStart()) && CRONTAB_LINE.test(text);
}

function parse(text: string): unknown {
  if (text.trim() === "") throw invalid("file", "imports.empty");
  try {
    return JSON5.parse(text);
  } catch (error) {
    const { lineNumber: line, columnNumber: column } = error as { lineNumber?: number; columnNumber?: number };
    if (line === undefined || column === undefined) throw error;
    if (isCrontab(text)) throw invalid("file", "imports.crontab");
    const found = /invalid character ('.*') at/.exec(messageOf(error))?.[1];
    throw found
      ? invalid("file", "imports.unexpectedCharacter", { found, line, column })
      : invalid("file", "imports.endsTooSoon", { line, column });
  }
}

function entriesOf(file: unknown): unknown[] {
  const entries = isFields(file) ? (file.jobs ?? file.schedules ?? (file.payload ? [file] : null)) : file;
  if (Array.isArray(entries)) return entries;
  throw invalid("file", "imports.noList");
}

function tooLarge(): Refusal {
  return new Refusal(
    "too_large",
    words("imports.tooLarge", { jobs: LIMITS.importJobs, chars: LIMITS.importChars }),
    "file",
  );
}

/** Refuses a file that can't be read as a whole; an entry that can't be is reported among the rest. */
export function readScheduleFile(bytes: Uint8Array): { source: ImportSource; jobs: Job[] } {
  const text = decodeTextStrictly(bytes);
  if (text === null) throw invalid("file", "imports.notText");
  if (text.length > LIMITS.importChars) throw tooLarge();
  const file = parse(text);
  const entries = entriesOf(file);
  if (entries.length > LIMITS.importJobs) throw tooLarge();

  const records = entries.filter(isFields);
  const foreign = (isFields(file) && "jobs" in file) || records.some((entry) => "payload" in entry);
  const source = foreign ? clawSource(records) : "belfry";
  const jobs = entries.map((entry, at): Job => {
    const name = `#${at + 1}`;
    if (!isFields(entry)) return { name, why: words("imports.notObject") };
    return foreign ? readClawJob(entry, source, name) : readBelfryJob(entry, name);
  });
  if (isFields(file) && file.hasMore === true) {
    jobs.push({
      name: "…",
      why: words("imports.onePage"),
    });
  }
  return { source, jobs };
}
