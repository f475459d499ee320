import JSON5 from "json5";
import { invalidInline, messageOf, Refusal } from "../errors";
import { LIMITS } from "../limits";
import type { ImportSource } from "../wire/import";
import { readBelfryJob } from "./belfry";
import { clawSource, readClawJob } from "./claw";
import { isFields, type Job } from "./job";

function parse(text: string): unknown {
  if (text.trim() === "") throw invalidInline("file", "The file is empty.", "文件是空的。");
  try {
    return JSON5.parse(text);
  } catch (error) {
    const { lineNumber: line, columnNumber: column } = error as { lineNumber?: number; columnNumber?: number };
    if (line === undefined) throw error;
    const found = /invalid character ('.*') at/.exec(messageOf(error))?.[1];
    throw invalidInline(
      "file",
      `The file is not valid JSON: ${found ? `unexpected ${found}` : "it ends too soon"} at line ${line}, column ${column}. Nothing was imported.`,
      `文件不是有效的 JSON：第 ${line} 行第 ${column} 列${found ? `出现了意外的 ${found}` : "内容提前结束"}。未导入任何内容。`,
    );
  }
}

function entriesOf(file: unknown): unknown[] {
  const entries = isFields(file) ? (file.jobs ?? file.schedules ?? (file.payload ? [file] : null)) : file;
  if (Array.isArray(entries)) return entries;
  throw invalidInline(
    "file",
    'The file has no "jobs" or "schedules" list. Belfry reads the jobs.json of FinchBot, nanobot and OpenClaw, and its own export.',
    '文件中没有 "jobs" 或 "schedules" 列表。Belfry 可读取 FinchBot、nanobot、OpenClaw 的 jobs.json，以及自己导出的文件。',
  );
}

function tooLarge(): Refusal {
  return new Refusal(
    "too_large",
    {
      en: `One import takes up to ${LIMITS.importJobs} schedules and ${LIMITS.importChars} characters. Split the file.`,
      zh: `一次最多导入 ${LIMITS.importJobs} 个定时任务、${LIMITS.importChars} 个字符。请拆分文件。`,
    },
    "file",
  );
}

/** Refuses a file that can't be read as a whole; an entry that can't be is reported among the rest. */
export function readScheduleFile(text: string): { source: ImportSource; jobs: Job[] } {
  if (text.length > LIMITS.importChars) throw tooLarge();
  const file = parse(text);
  const entries = entriesOf(file);
  if (entries.length > LIMITS.importJobs) throw tooLarge();

  const records = entries.filter(isFields);
  const foreign = (isFields(file) && "jobs" in file) || records.some((entry) => "payload" in entry);
  const source = foreign ? clawSource(records) : "belfry";
  const jobs = entries.map((entry, at): Job => {
    const name = `#${at + 1}`;
    if (!isFields(entry)) return { name, why: { en: "It is not a JSON object.", zh: "它不是 JSON 对象。" } };
    return foreign ? readClawJob(entry, source, name) : readBelfryJob(entry, name);
  });
  if (isFields(file) && file.hasMore === true) {
    jobs.push({
      name: "…",
      why: {
        en: "The file is one page of a longer list. Export the remaining jobs and import them too.",
        zh: "这个文件只是列表的其中一页。请导出其余任务并再次导入。",
      },
    });
  }
  return { source, jobs };
}
