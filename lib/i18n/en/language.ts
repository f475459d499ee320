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
  /** What comes before a name that someone gives a schedule, and what ends one that has no quotes. */
  naming: { before: RegExp; after: RegExp };
}

export const language: Language = {
  listTag: "en-GB",
  units: { day: "d", hour: "h", minute: "min", second: "s", millisecond: "ms" },
  scales: { k: 1e3, m: 1e6, b: 1e9 },
  dateMarks: { year: "", month: "", day: "" },
  places: {},
  nameAffixes: /^(?:the|my) | (?:reminder|schedule|cron job|cron|job|task)$/,
  naming: {
    before:
      /\b(?:call|name|title|label) (?:it|(?:this|that) one|(?:this|that|the) (?:schedule|reminder|job|task|watch)):? (?!(?:a day|a night|quits|off|in|back|up|out|again|at|on|every|tomorrow)\b)|(?:\b(?:schedule|reminder|cron|job|task|watch|one)|[,(]) ?(?:called|named|titled):? |\b(?:with|under) the name:? /gi,
    after:
      /[,;)\n]|[.!?:](?:\s|$)|\s(?:[-–—]|and|that|which|to|for|at|every|each|tomorrow|on|in|with|please|thanks)(?:\s|[,.!]|$)/,
  },
};
