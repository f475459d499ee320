export const errors = {
  requestTooLarge: "The request is larger than {size}.",
  notFound: "No {noun} has the id {id}.",
  noun: {
    conversation: "conversation",
    task: "task",
    schedule: "schedule",
    card: "card",
    approval: "approval",
    question: "question",
    token: "token",
    session: "session",
    grant: "grant",
    channel: "channel",
    delivery: "delivery",
  },
  diskFull: "The database's disk is full, so nothing was saved. Free some space; work goes on by itself.",
  databaseDown: "The database isn't answering. Try again in a moment.",
} as const;
