export const cards = {
  inbox: "Inbox",
  title: {
    taskCompleted: "🔔 Background task completed",
    taskWarning: "🔔 Background task completed with a warning",
    scheduleWarning: "🔔 Scheduled task completed with a warning",
    taskFailed: "🔔 Background task failed",
    taskCancelled: "🔔 Background task cancelled",
    schedule: "🔔 Scheduled task",
    scheduleFailed: "🔔 Scheduled task failed",
    approval: "🔔 Approval needed",
    question: "🔔 A task has a question",
    system: "🔔 Notice from Belfry",
  },
} as const;
