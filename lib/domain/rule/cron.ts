import { Cron, CronPattern } from "croner";
import { invalidInline, messageOf, type Refusal } from "../errors";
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
  minute: { en: "minute", zh: "分钟", min: 0, max: 59, also: "" },
  hour: { en: "hour", zh: "小时", min: 0, max: 23, also: "" },
  day: { en: "day of month", zh: "日期", min: 1, max: 31, also: ", L, 15W" },
  month: { en: "month", zh: "月份", min: 1, max: 12, also: ", JAN-DEC" },
  dayOfWeek: { en: "day of week", zh: "星期", min: 0, max: 7, also: ", SUN-SAT, MON#2, 5L" },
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

function refuse(expr: string, en: string, zh: string): Refusal {
  return invalidInline("cron_expr", `cron_expr ${quoted(expr)} ${en}`, `cron_expr ${quoted(expr)} ${zh}`);
}

function wrongShape(expr: string, count: number): Refusal {
  let [en, zh] = ['"0 9 * * 1-5" is 09:00 on weekdays.', '例如 "0 9 * * 1-5" 表示工作日 09:00。'];
  if (/^\d{4}-\d/.test(expr)) [en, zh] = ["For a single date and time, use at.", "只运行一次请使用 at。"];
  else if (/^(CRON_)?TZ=/i.test(expr)) [en, zh] = ["Give the zone as tz.", "时区请填在 tz 中。"];
  else if (count > 5 && /^[\d*]/.test(expr)) {
    en = "Leave out seconds, the year and any command; for less than a minute, use every_seconds.";
    zh = "请去掉秒、年份和命令；间隔不足一分钟请使用 every_seconds。";
  }
  return refuse(
    expr,
    `must have 5 fields (minute, hour, day of month, month, day of week), not ${count}. ${en}`,
    `应有 5 个字段（分 时 日 月 周），现在有 ${count} 个。${zh}`,
  );
}

function wrongField(expr: string, error: unknown): Refusal {
  const { field, value } = error as { field?: keyof typeof FIELDS; value?: string };
  if (!field || value === undefined) throw error;
  const { en, zh, min, max, also } = FIELDS[field];
  if (/illegal stepping: 0|steps cannot/.test(messageOf(error))) {
    const most = field === "dayOfWeek" ? 7 : max - min + 1;
    return refuse(
      expr,
      `has a step that doesn't fit the ${en} field (${value}): use 1 to ${most}, or every_seconds for a longer interval.`,
      `的${zh}字段（${value}）步长不合适：应为 1 到 ${most}；更长的间隔请使用 every_seconds。`,
    );
  }
  if (messageOf(error).includes("From value is larger")) {
    const ranges = [...value.matchAll(/(\w+)-(\w+)/g)];
    const [, from, to] = ranges.find((range) => !(Number(range[1]) <= Number(range[2]))) ?? [];
    const split = `${from}-${max},${min}-${to}`;
    return refuse(
      expr,
      `has a range that runs backwards in the ${en} field (${value}). Split it in two, as in ${split}.`,
      `的${zh}字段（${value}）范围起点大于终点。请拆成两段，如 ${split}。`,
    );
  }
  return refuse(
    expr,
    `has an invalid ${en} field (${value}). It takes ${min}-${max}${also}, with * , - and /.`,
    `的${zh}字段（${value}）无效。可用的值为 ${min}-${max}${also}，可配合 * , - / 使用。`,
  );
}

/** The expression as it is stored. Refuses one that is invalid or can never fire. */
export function parseCron(text: string): string {
  if (text.length > LIMITS.cronChars) {
    throw refuse(text, `is longer than ${LIMITS.cronChars} characters.`, `超过了 ${LIMITS.cronChars} 个字符。`);
  }
  const expr = asTyped(text)
    .replace(/ ?[,、] ?/g, ",")
    .replace(LONG_NAMES, (name) => name.slice(0, 3));
  if (expr.startsWith("@")) {
    if (NICKNAMES.has(expr.toLowerCase())) return expr.toLowerCase();
    const known = [...NICKNAMES.keys()].join(", ");
    throw refuse(
      expr,
      `is not a supported nickname. Use ${known}, 5 fields, or every_seconds.`,
      `不是支持的别名。请使用 ${known}、5 个字段的表达式或 every_seconds。`,
    );
  }
  const fields = expr.split(" ");
  if (fields.length !== 5) throw wrongShape(expr, fields.length);
  try {
    // Not through Cron, which reads anything with a colon as a date.
    void new CronPattern(expr, undefined, OPTIONS);
  } catch (error) {
    throw wrongField(expr, error);
  }
  if (calendarOf(expr).nextWall(0) === null) {
    throw refuse(
      expr,
      "would never fire: none of those months has such a day. L means the last day of a month.",
      "永远不会触发：所选月份没有这一天。每月最后一天可用 L 表示。",
    );
  }
  return expr;
}
