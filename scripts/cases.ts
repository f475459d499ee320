// Feeds a file of schedule cases through the scheduler's own code: npm run cases -- FILE
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { isRefusal } from "@/lib/domain/errors";
import { nextFires } from "@/lib/domain/rule/fire-times";
import { parseRule } from "@/lib/domain/rule/rule";

const Times = z.array(z.coerce.date());
const Case = z.object({
  id: z.string(),
  schedule: z.record(z.string(), z.unknown()),
  from: z.coerce.date(),
  next: Times.optional(),
  accept: z.array(Times).default([]),
  error: z.string().optional(),
});

/** What is wrong, or null. */
function check({ schedule, from, next, accept, error }: z.infer<typeof Case>): string | null {
  const wanted = next ? JSON.stringify(next) : `a refusal with "${error}"`;
  try {
    const times = nextFires(parseRule(schedule, "UTC", from), from, next?.length ?? 1);
    const right = [next, ...accept].some((answer) => isDeepStrictEqual(answer, times));
    return right ? null : `wanted ${wanted}, got ${JSON.stringify(times)}`;
  } catch (thrown) {
    if (!isRefusal(thrown)) throw thrown;
    const right = error !== undefined && thrown.message.toLowerCase().includes(error.toLowerCase());
    return right ? null : `wanted ${wanted}, got "${thrown.message}"`;
  }
}

const file = process.argv[2];
if (!file) {
  console.error("Usage: npm run cases -- FILE");
  process.exit(2);
}
const cases = z.array(Case).parse(JSON.parse(readFileSync(file, "utf8")));
const failures = cases.flatMap((one) => {
  const problem = check(one);
  return problem ? [`${one.id}: ${problem}`] : [];
});
console.log([...failures, `${cases.length - failures.length} of ${cases.length} cases pass`].join("\n"));
process.exitCode = failures.length > 0 ? 1 : 0;
