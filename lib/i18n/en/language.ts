export interface Language {
  /** The tag that Intl writes lists in. */
  listTag: string;
  /** As they follow a number in a duration. */
  units: Record<"day" | "hour" | "minute" | "second" | "millisecond", string>;
  /** Suffixes that multiply an amount, in lower case. */
  scales: Record<string, number>;
  /** The characters that may follow the numbers of a year-first date. */
  dateMarks: Record<"year" | "month" | "day", string>;
  /** Names for places and their time, other than the IANA database's own. */
  places: Record<string, string>;
  /** What people put around a schedule's name to say what kind of thing it is. */
  nameAffixes: RegExp;
}

export const language: Language = {
  listTag: "en-GB",
  units: { day: "d", hour: "h", minute: "min", second: "s", millisecond: "ms" },
  scales: { k: 1e3, m: 1e6, b: 1e9 },
  dateMarks: { year: "", month: "", day: "" },
  places: {},
  nameAffixes: /^(?:the|my) | (?:reminder|schedule|cron job|cron|job|task)$/,
};
