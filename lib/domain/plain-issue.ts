import type { z } from "zod";
import { PLAIN } from "@/lib/i18n/catalogue";
import { inEachLocale, type Words } from "@/lib/i18n/locales";
import { messageAt, render } from "@/lib/i18n/render";
import { plainly } from "@/lib/i18n/words";

type Problem = [key: keyof (typeof PLAIN)["en"]["issue"], values?: object];

function problemOf(issue: z.core.$ZodIssue): Problem {
  if (issue.code === "invalid_type") {
    if (issue.input === undefined) return ["empty"];
    return [issue.expected === "int" ? "notWhole" : issue.expected === "number" ? "notNumber" : "other"];
  }
  if (issue.code === "too_small") {
    const least = Number(issue.minimum);
    if (issue.origin === "number" || issue.origin === "int") return ["tooSmall", { least }];
    return least > 1 ? ["tooShort", { least }] : ["empty"];
  }
  if (issue.code !== "too_big") return ["other"];
  const key = issue.origin === "string" ? "tooLong" : issue.origin === "array" ? "tooMany" : "tooBig";
  return [key, { most: Number(issue.maximum) }];
}

/** A schema's objection in a form's words. */
export function plainIssue(issues: z.core.$ZodIssue[]): Words {
  const [first] = issues;
  // A huge number first breaks the bounds of all integers, and only then the field's own.
  const issue = issues.findLast(({ code, path }) => code === first?.code && path.join() === first.path.join());
  if (issue?.code === "custom" && issue.params?.message) return plainly(issue.params.message);
  const [key, values]: Problem = issue ? problemOf(issue) : ["other"];
  return inEachLocale((locale) => {
    const { field: fields, issue: messages } = PLAIN[locale];
    const name = String(issue?.path.at(-1));
    const field = Object.hasOwn(fields, name) ? messageAt(fields, name) : fields.other;
    return render(messages, locale, key, { ...values, field });
  });
}
