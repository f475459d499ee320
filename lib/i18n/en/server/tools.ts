export const tools = {
  timeoutTooLong: "it is in seconds, not milliseconds, and can be {max} at most",
} as const;
