import { invalid } from "@/lib/domain/errors";
import { REMIND } from "@/lib/domain/remind-command";
import { describeRule } from "@/lib/domain/rule/describe";
import { parseRemind, parseWhen } from "@/lib/domain/rule/remind";
import { namesMode, parseRule, type Rule, type RuleArguments, zoneOf } from "@/lib/domain/rule/rule";
import { sameTimes } from "@/lib/domain/rule/same-times";
import { inEachLocale } from "@/lib/i18n/locales";

/** A rule's fields, or words in their place. */
export type Timing = RuleArguments & { when?: string };

/** `replaces` is the rule that a schedule has now. */
export function parseTiming(timing: Timing, defaultTz: string, now: Date, replaces?: Rule): Rule {
  if (!timing.when) return parseRule(timing, defaultTz, now);
  const said = parseWhen(timing.when, zoneOf(timing, defaultTz), now, replaces);
  if (!namesMode(timing)) return said;
  // A model that works out a rule often repeats the user's words beside it.
  const exact = parseRule(timing, defaultTz, now);
  if (sameTimes({ rule: said, askedAt: now }, { rule: exact, askedAt: now })) return said;
  throw invalid("when", "remind.wordsDiffer", {
    said: inEachLocale((locale) => describeRule(said, locale)),
    exact: inEachLocale((locale) => describeRule(exact, locale)),
  });
}

/** Reads `text` as a chat reads what follows "/remind". */
export function parseReminder(
  text: string,
  timing: Timing,
  defaultTz: string,
  now: Date,
): { rule: Rule; message: string } {
  if (timing.when || namesMode(timing)) throw invalid("remind", "remind.wordsAndRule");
  return parseRemind(text.replace(REMIND, ""), zoneOf(timing, defaultTz), now, "remind");
}
