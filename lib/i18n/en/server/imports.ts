export const imports = {
  unexpectedCharacter:
    "The file is not valid JSON: unexpected {found} at line {line}, column {column}. Nothing was imported.",
  endsTooSoon: "The file is not valid JSON: it ends too soon at line {line}, column {column}. Nothing was imported.",
  crontab:
    "The file is a crontab, which Belfry doesn't import. It reads the jobs.json of FinchBot, nanobot and OpenClaw, and its own export. Create a schedule for each line, with its five time fields as the cron expression.",
  empty: "The file is empty.",
  noList:
    'The file has no "jobs" or "schedules" list. Belfry reads the jobs.json of FinchBot, nanobot and OpenClaw, and its own export.',
  tooLarge: "One import takes up to {jobs} schedules and {chars} characters. Split the file.",
  notObject: "It is not a JSON object.",
  onePage: "The file is one page of a longer list. Export the remaining jobs and import them too.",
  builtIn: "It is one of the other tool's built-in jobs.",
  triggerScript: "It runs only when its trigger script says so. Recreate it as a schedule with a watch.",
  notPrompt:
    "Its payload ({kind}) is not a plain prompt. To run a command or a script, recreate it with a watch command, or ask the agent to run it.",
  noRule: "Its schedule {shown} gives no cron expression, interval or time.",
  noMessage: "It has no message.",
  notText: "The file is not UTF-8 text. Save it as UTF-8 and try again.",
} as const;
