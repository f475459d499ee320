/** The filter behind each count on the tasks page. The count and the list that it opens both come from here. */
export const COUNTED_LISTS = {
  running: { live: true, waiting: false },
  waiting: { waiting: true },
  failed_today: { status: "failed", ended_days: 1 },
} as const;
