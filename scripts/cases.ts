// Feeds a file of cases through the scheduler's own code: npm run cases -- FILE
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { isRefusal, type Refusal } from "@/lib/domain/errors";
import { nextFires } from "@/lib/domain/rule/fire-times";
import { parseRemind } from "@/lib/domain/rule/remind";
import { parseRule } from "@/lib/domain/rule/rule";

const Times = z.array(z.coerce.date());
const RuleCase = z.object({
  id: z.string(),
  schedule: z.record(z.string(), z.unknown()),
  from: z.coerce.date(),
  next: Times.optional(),
  accept: z.array(Times).default([]),
  error: z.string().optional(),
});
const RemindCase = z.object({
  text: z.string(),
  tz: z.string(),
  from: z.coerce.date(),
  count: z.number(),
  accept: z.array(Times),
  message: z.string(),
  may_refuse: z.boolean(),
});

function attempt<Result>(run: () => Result): Result | Refusal {
  try {
    return run();
  } catch (thrown) {
    if (isRefusal(thrown)) return thrown;
    throw thrown;
  }
}

/** What is wrong, or null. */
function checkRule({ id, schedule, from, next, accept, error }: z.infer<typeof RuleCase>): string | null {
  const wanted = `${id}: wanted ${next ? JSON.stringify(next) : `a refusal with "${error}"`}`;
  const got = attempt(() => nextFires(parseRule(schedule, "UTC", from), from, next?.length ?? 1));
  if (isRefusal(got)) {
    const right = error !== undefined && got.message.toLowerCase().includes(error.toLowerCase());
    return right ? null : `${wanted}, got "${got.message}"`;
  }
  return [next, ...accept].some((one) => isDeepStrictEqual(one, got)) ? null : `${wanted}, got ${JSON.stringify(got)}`;
}

/** What is wrong, or null. */
function checkRemind({
  text,
  tz,
  from,
  count,
  accept,
  message,
  may_refuse,
}: z.infer<typeof RemindCase>): string | null {
  const got = attempt(() => parseRemind(text, tz, from));
  if (isRefusal(got)) return may_refuse ? null : `${text}: refused with "${got.message}"`;
  // These cases are labelled to the minute.
  const times = nextFires(got.rule, from, count).map((time) => new Date(time.setUTCSeconds(0, 0)));
  if (!accept.some((one) => isDeepStrictEqual(one, times))) return `${text}: wrong time ${JSON.stringify(times)}`;
  return got.message === message ? null : `${text}: wrong message "${got.message}"`;
}

const file = process.argv[2];
if (!file) {
  console.error("Usage: npm run cases -- FILE");
  process.exit(2);
}
const cases = z.array(z.union([RuleCase, RemindCase])).parse(JSON.parse(readFileSync(file, "utf8")));
const failures = cases.flatMap((one) => ("text" in one ? checkRemind(one) : checkRule(one)) ?? []);
console.log([...failures, `${cases.length - failures.length} of ${cases.length} cases pass`].join("\n"));
process.exitCode = failures.length > 0 ? 1 : 0;
