export const engine = {
  inboxIsBuiltIn: "The Inbox is built in and can't be deleted.",
  tooManySubagents: "This turn has already started {started} subagents, which is the limit. Do the rest yourself.",
  noSuchSubagent: "No subagent of yours has the id {id}. Leave task_id out to start a new one.",
  taskEnded: "This task has already ended.",
  pausedAfterFailures: "Paused after {failures} failures in a row. Turn it on again once this is mended: {error}",
  timePassed: "Its time is in the past. Give it a new time to turn it on.",
} as const;
