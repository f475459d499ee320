import { Cron, CronPattern } from "croner";
import type { Words } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";
import { invalid, messageOf, type Refusal } from "../errors";
import { LIMITS } from "../limits";
import { memo } from "./memo";
import { asTyped, quoted } from "./typed";
import { HOUR, MINUTE } from "./wall-clock";

const OPTIONS = { mode: "5-part", sloppyRanges: true } as const;

const NICKNAMES = new Map([
  ["@yearly", "0 0 1 1 *"],
  ["@annually", "0 0 1 1 *"],
  ["@monthly", "0 0 1 * *"],
  ["@weekly", "0 0 * * 0"],
  ["@daily", "0 0 * * *"],
  ["@midnight", "0 0 * * *"],
  ["@hourly", "0 * * * *"],
]);

const LONG_NAMES =
  /\b(january|february|march|april|june|july|august|sept(ember)?|october|november|december|(sun|mon|tues|wednes|thurs|fri|satur)days?|tues|weds|thurs?)\b/gi;

/** By croner's names for them. */
const FIELDS = {
  minute: { min: 0, max: 59, also: "" },
  hour: { min: 0, max: 23, also: "" },
  day: { min: 1, max: 31, also: ", L, 15W" },
  month: { min: 1, max: 12, also: ", JAN-DEC" },
  dayOfWeek: { min: 0, max: 7, also: ", SUN-SAT, MON#2, 5L" },
};

/** A cron expression on the wall clock. Zones and clock changes are fire-times.ts's business. */
export interface Calendar {
  /** The five fields, with nicknames spelled out and `?` as `*`. */
  fields: string[];
  pattern: CronPattern;
  minutes: number[];
  hours: number[];
  /** Its times within a day, in milliseconds from midnight. */
  slots: number[];
  /** Vixie cron's rule: with a wildcard minute or hour, a job keeps its cadence in real time. */
  wild: boolean;
  nextWall(after: number): number | null;
}

/** The values that one of croner's fields has switched on. */
export function valuesOf(flags: number[], first = 0): number[] {
  return flags.flatMap((flag, at) => (flag ? [at + first] : []));
}

export const calendarOf = memo(256, (expr: string): Calendar => {
  const fields = (NICKNAMES.get(expr) ?? expr).replaceAll("?", "*").split(" ");
  const cron = new Cron(fields.join(" "), { ...OPTIONS, utcOffset: 0 });
  const pattern = new CronPattern(fields.join(" "), undefined, OPTIONS);
  const minutes = valuesOf(pattern.minute);
  const hours = valuesOf(pattern.hour);
  return {
    fields,
    pattern,
    minutes,
    hours,
    slots: hours.flatMap((hour) => minutes.map((minute) => hour * HOUR + minute * MINUTE)),
    wild: fields.slice(0, 2).some((field) => /^[*/]/.test(field)),
    nextWall: (after) => cron.nextRun(new Date(after))?.getTime() ?? null,
  };
});

function refuse(expr: string, problem: Words): Refusal {
  return invalid("cron_expr", "rule.cron.refused", { value: quoted(expr), problem });
}

function shapeHint(expr: string, count: number): Words {
  if (/^\d{4}-\d/.test(expr)) return words("rule.cron.hint.date");
  if (/^(CRON_)?TZ=/i.test(expr)) return words("rule.cron.hint.zone");
  return words(count > 5 && /^[\d*]/.test(expr) ? "rule.cron.hint.extraFields" : "rule.cron.hint.example");
}

function wrongField(expr: string, error: unknown): Refusal {
  const { field, value } = error as { field?: keyof typeof FIELDS; value?: string };
  if (!field || value === undefined) throw error;
  const { min, max, also } = FIELDS[field];
  const name = words(`rule.cron.field.${field}`);
  if (/illegal stepping: 0|steps cannot/.test(messageOf(error))) {
    const most = field === "dayOfWeek" ? 7 : max - min + 1;
    return refuse(expr, words("rule.cron.badStep", { name, value, most }));
  }
  if (messageOf(error).includes("From value is larger")) {
    const ranges = [...value.matchAll(/(\w+)-(\w+)/g)];
    const [, from, to] = ranges.find((range) => !(Number(range[1]) <= Number(range[2]))) ?? [];
    const split = `${from}-${max},${min}-${to}`;
    return refuse(expr, words("rule.cron.backwardRange", { name, value, split }));
  }
  return refuse(expr, words("rule.cron.badField", { name, value, min, max, also }));
}

/** The expression as it is stored. Refuses one that is invalid or can never fire. */
export function parseCron(text: string): string {
  if (text.length > LIMITS.cronChars) {
    throw refuse(text, words("rule.cron.tooLong", { most: LIMITS.cronChars }));
  }
  const expr = asTyped(text)
    .replace(/ ?[,、] ?/g, ",")
    .replace(LONG_NAMES, (name) => name.slice(0, 3));
  if (expr.startsWith("@")) {
    if (NICKNAMES.has(expr.toLowerCase())) return expr.toLowerCase();
    const known = [...NICKNAMES.keys()].join(", ");
    throw refuse(expr, words("rule.cron.badNickname", { known }));
  }
  const fields = expr.split(" ");
  if (fields.length !== 5) {
    const count = fields.length;
    throw refuse(expr, words("rule.cron.fieldCount", { count, hint: shapeHint(expr, count) }));
  }
  try {
    // Not through Cron, which reads anything with a colon as a date.
    void new CronPattern(expr, undefined, OPTIONS);
  } catch (error) {
    throw wrongField(expr, error);
  }
  if (calendarOf(expr).nextWall(0) === null) {
    throw refuse(expr, words("rule.cron.never"));
  }
  return expr;
}
