import { parseStored } from "./stored-json";

interface MadeCall {
  tool: string;
  /** JSON. */
  input: string;
}

/** The argument that says what a call was about. Bookkeeping such as `todowrite` has none. */
const SUBJECT_KEYS = ["filePath", "pattern", "command", "url", "query", "prompt", "task_description"];

function subjectOf({ input }: MadeCall): string | null {
  const parsed = parseStored(input);
  if (typeof parsed !== "object" || parsed === null) return null;
  const subject = SUBJECT_KEYS.map((key) => (parsed as Record<string, unknown>)[key]).find(Boolean);
  return typeof subject === "string" ? subject.trim().replace(/^\.\//, "") : null;
}

function workOf(calls: MadeCall[]): Set<string> {
  const subjects = calls.map((call) => [call.tool, subjectOf(call)]);
  return new Set(subjects.filter(([, subject]) => subject).map((pair) => pair.join(" ")));
}

/** Whether a parent, once it had a child's result, delegated the same brief again or repeated half of the child's calls. */
export function isRedone(prompt: string, childCalls: MadeCall[], laterParentCalls: MadeCall[]): boolean {
  if (laterParentCalls.some((call) => subjectOf(call) === prompt.trim())) return true;
  const later = workOf(laterParentCalls);
  const work = [...workOf(childCalls)];
  const repeated = work.filter((call) => later.has(call)).length;
  return repeated > 0 && repeated * 2 >= work.length;
}
