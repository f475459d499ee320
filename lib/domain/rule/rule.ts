import { listOf } from "@/lib/i18n/list";
import { invalid } from "../errors";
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

function asString(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function parseEvery(value: unknown): number {
  const text = asString(value);
  const seconds = text.length <= 40 && /^\+?\d+(\.0*)?(e\+?\d+)?$/i.test(asTyped(text)) ? Number(asTyped(text)) : NaN;
  if (seconds >= 1 && seconds <= LIMITS.everySeconds) return seconds;
  throw invalid("every_seconds", "rule.badInterval", { max: LIMITS.everySeconds, value: quoted(value) });
}

export function namesMode(args: RuleArguments): boolean {
  return MODES.some((mode) => given(args[mode]));
}

export function zoneOf(args: RuleArguments, defaultTz: string): string {
  return parseZone(given(args.tz) ? asString(args.tz) : defaultTz);
}

/** Refuses a rule that is invalid, past or can never fire, and says why. */
export function parseRule(args: RuleArguments, defaultTz: string, now: Date): Rule {
  const modes = MODES.filter((mode) => given(args[mode]));
  if (modes.length !== 1) {
    throw invalid(modes[1], "rule.oneMode", { count: modes.length, modes: listOf(modes) });
  }
  const tz = zoneOf(args, defaultTz);
  return {
    everySeconds: modes[0] === "every_seconds" ? parseEvery(args.every_seconds) : null,
    cronExpr: modes[0] === "cron_expr" ? parseCron(asString(args.cron_expr)) : null,
    at: modes[0] === "at" ? requireFuture(parseAt(args.at, tz), tz, now) : null,
    tz,
  };
}
