import type { Words } from "@/lib/i18n/locales";
import { plainly, words } from "@/lib/i18n/words";
import { isRefusal, messageOf } from "../errors";
import { clip } from "../text";
import { memo } from "./memo";
import { fromFields, modeOf, type Rule, type RuleColumns, type RuleFields, ruleOf, toColumns, toFields } from "./rule";
import { isKnownZone } from "./wall-clock";

export function unexpectedError(error: unknown): Words {
  return isRefusal(error) ? plainly(error.words) : words("damage.threw", { error: clip(messageOf(error), 300) });
}

const problemIn = memo(1024, (json: string): Words | null => {
  const fields = JSON.parse(json) as RuleFields;
  if (!isKnownZone(fields.tz)) return words("damage.unknownZone", { tz: JSON.stringify(clip(fields.tz, 100)) });
  try {
    const rule = fromFields(fields);
    const mode = modeOf(rule);
    // A one-shot's time may have passed, which parsing would refuse.
    if (rule.mode !== "once") mode.parse(Reflect.get(fields, mode.argument), rule.tz, new Date(0));
    mode.describe(rule);
    return null;
  } catch (error) {
    return unexpectedError(error);
  }
});

/** Why a stored rule can't be followed, if it can't: it was changed by hand, or stored under a newer Node. */
export function ruleProblem(row: RuleColumns): Words | null {
  return problemIn(JSON.stringify(toFields(ruleOf(row))));
}

/** Null if it is damaged. */
export function soundRule(fields: RuleFields): Rule | null {
  const rule = fromFields(fields);
  return ruleProblem(toColumns(rule)) ? null : rule;
}
