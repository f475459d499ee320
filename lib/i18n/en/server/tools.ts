export const tools = {
  timeoutTooLong: "it is in seconds, not milliseconds, and can be {max} at most",
  commandUnusable: "A command can't hold a NUL or be over 120 KB. Write it to a file and run that.",
  pageTooComplex: "The page is too complex to turn into text. Try another address.",
} as const;
