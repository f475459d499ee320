import { invalid } from "@/lib/domain/errors";
import { REMIND } from "@/lib/domain/remind-command";
import { parseRemind, parseWhen } from "@/lib/domain/rule/remind";
import { namesMode, parseRule, type Rule, type RuleArguments, zoneOf } from "@/lib/domain/rule/rule";

/** A rule's fields, or words in their place. */
export type Timing = RuleArguments & { when?: string };

/** `replaces` is the rule that a schedule has now. */
export function parseTiming(timing: Timing, defaultTz: string, now: Date, replaces?: Rule): Rule {
  if (!timing.when) return parseRule(timing, defaultTz, now);
  if (namesMode(timing)) throw invalid("when", "remind.wordsAndRule", { field: "when" });
  return parseWhen(timing.when, zoneOf(timing, defaultTz), now, replaces);
}

/** Reads `text` as a chat reads what follows "/remind". */
export function parseReminder(
  text: string,
  timing: Timing,
  defaultTz: string,
  now: Date,
): { rule: Rule; message: string } {
  if (timing.when || namesMode(timing)) throw invalid("remind", "remind.wordsAndRule", { field: "remind" });
  return parseRemind(text.replace(REMIND, ""), zoneOf(timing, defaultTz), now, "remind");
}
