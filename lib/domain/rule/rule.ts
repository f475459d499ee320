import { invalidInline } from "../errors";
import { LIMITS } from "../limits";
import { parseAt, requireFuture } from "./at";
import { parseCron } from "./cron";
import { asTyped, quoted } from "./typed";
import { parseZone } from "./zone";

/** When a schedule fires: exactly one of the first three is set. */
export interface Rule {
  everySeconds: number | null;
  cronExpr: string | null;
  at: Date | null;
  tz: string;
}

export interface RuleArguments {
  every_seconds?: unknown;
  cron_expr?: unknown;
  at?: unknown;
  tz?: unknown;
}

const MODES = ["every_seconds", "cron_expr", "at"] as const;

/** Models fill the arguments they don't mean with null, "" or 0. */
function given(value: unknown): boolean {
  return typeof value === "string" ? !/^(0|null)?$/.test(value.trim()) : Boolean(value);
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function parseEvery(value: unknown): number {
  const text = textOf(value);
  const seconds = text.length <= 40 && /^\+?\d+(\.0*)?(e\+?\d+)?$/i.test(asTyped(text)) ? Number(asTyped(text)) : NaN;
  if (seconds >= 1 && seconds <= LIMITS.everySeconds) return seconds;
  throw invalidInline(
    "every_seconds",
    `every_seconds must be a whole number of seconds from 1 to ${LIMITS.everySeconds} (ten years), not ${quoted(value)}. Half an hour is 1800.`,
    `every_seconds 应为 1 到 ${LIMITS.everySeconds}（十年）之间的整数秒，而不是 ${quoted(value)}。半小时是 1800。`,
  );
}

export function namesMode(args: RuleArguments): boolean {
  return MODES.some((mode) => given(args[mode]));
}

export function zoneOf(args: RuleArguments, defaultTz: string): string {
  return parseZone(given(args.tz) ? textOf(args.tz) : defaultTz);
}

/** Refuses a rule that is invalid, past or can never fire, and says why. */
export function parseRule(args: RuleArguments, defaultTz: string, now: Date): Rule {
  const modes = MODES.filter((mode) => given(args[mode]));
  if (modes.length !== 1) {
    throw invalidInline(
      modes[1],
      `Give exactly one of every_seconds (1 or more), cron_expr and at; got ${modes.join(" and ") || "none"}.`,
      `every_seconds（至少为 1）、cron_expr 和 at 必须且只能给出一个；${modes.length > 0 ? `现在给出了 ${modes.join(" 和 ")}` : "现在一个都没有"}。`,
    );
  }
  const tz = zoneOf(args, defaultTz);
  return {
    everySeconds: modes[0] === "every_seconds" ? parseEvery(args.every_seconds) : null,
    cronExpr: modes[0] === "cron_expr" ? parseCron(textOf(args.cron_expr)) : null,
    at: modes[0] === "at" ? requireFuture(parseAt(args.at, tz), tz, now) : null,
    tz,
  };
}
