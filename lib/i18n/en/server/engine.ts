export const engine = {
  inboxIsBuiltIn: "The Inbox is built in and can't be deleted.",
  tooManySubagents: "This turn has already started {started} subagents, which is the limit. Do the rest yourself.",
  noSuchSubagent: "No subagent of yours has the id {id}. Leave task_id out to start a new one.",
  taskEnded: "This task has already ended.",
  pausedAfterFailures: "Paused after {failures} failures in a row. Turn it on again once this is mended: {error}",
  timePassed: "Its time is in the past. Give it a new time to turn it on.",
  oneShotMissed:
    "This didn't run. It was due {due} ({tz}), when no worker was running, and it is set to skip a missed time. It said: {message}",
  outage: {
    down: "The provider {provider} is down. Tasks and schedules wait for it, for up to {hours} hours, and go on by themselves once it is back. {cause}",
    back: "The provider is back: {model} answers again, after {minutes, plural, one {# minute} other {# minutes}}.{waiting, plural, =0 {} one { The task that waited goes on now.} other { The # tasks that waited go on now.}}",
    waiting: "Waiting for the provider {provider} to come back. {cause}",
    gaveUp: "The provider was still down after {hours} hours. {cause}",
    keptFailing: "The provider answered other requests, but kept failing this one until the schedule was due again.",
  },
  clock: {
    setBack:
      "The clock was ahead, and has been set back.{count, plural, =0 {} one { One schedule has its right next time again.} other { # schedules have their right next times again.}}",
    ranEarly: "{setBack} These ran early meanwhile, and won't run again for the same due time: {names}.",
    more: "{count} more",
  },
} as const;
