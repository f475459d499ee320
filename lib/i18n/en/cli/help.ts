export const help = {
  json: "print JSON",
  limit: "how many to list",
  program: "A self-hosted agent that keeps its appointments. With no command, runs the database, a worker and the web.",
  version: "print the version",
  help: "show help",
  helpCommand: "show help for a command",
  start: "run everything (the default)",
  dev: "run everything, reloading on change",
  link: "print the sign-in link",
  doctor: "say what is wrong and how to mend it",
  task: {
    summary: "start a background task, and print its id",
    description: "what to do; - reads it from stdin",
    wait: "show its progress, then print its result",
    label: "its name in lists",
    type: "the subagent type",
    model: "a model other than the default",
    conversation: "where its card goes (default: the Inbox)",
    maxSteps: "at most this many model calls",
    tokenBudget: "at most this many tokens",
  },
  tasks: {
    summary: "list tasks, newest first",
    schedule: "only this schedule's",
  },
  schedules: "list schedules",
  import: {
    summary: "import schedules from another tool, or from `belfry export`",
    file: "- reads stdin",
    dryRun: "show what would happen, and store nothing",
  },
  export: {
    summary: "write every schedule as JSON",
    file: "- is stdout",
  },
  tokens: {
    summary: "list, create and revoke API tokens",
    list: "list them, with their last use",
    create: "create one, and print it once",
    name: "what will use it",
    scope: "what it may do",
    days: "expire after this many days",
    revoke: "end one at once",
    which: "its name or id",
  },
  backup: {
    summary: "save the database and the default workspace, also while running",
    file: "the .tar.gz to write, or a folder for a dated one",
  },
  restore: {
    summary: "load a backup, with Belfry stopped",
    file: "a file that `belfry backup` wrote",
    force: "replace the data that is there",
  },
  web: "run one web, on DATABASE_URL or the running private database",
  worker: "run one worker, on DATABASE_URL or the running private database",
  title: {
    usage: "Usage:",
    arguments: "Arguments:",
    options: "Options:",
    commands: "Commands:",
  },
} as const;

export const input = {
  notAFile: "{path} is a folder; name a file.",
  notACount: "Give a whole number, 1 or more.",
} as const;
