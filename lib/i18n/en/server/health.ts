export const health = {
  cause: {
    database: "The database doesn't answer.",
    no_worker: "No worker is alive.",
    disk_full: "The disk is full.",
    schedules_stalled: "A schedule has been due for over {seconds} s, and no worker has fired it.",
    runs_stalled: "Work has been due for over {seconds} s, and no worker has started it although a slot is free.",
  },
  diskLow:
    "Only {mb} MB of disk is free on {host}, at `{folder}`. Belfry stops working when it is full. Free some space, or keep less history in [Settings](/settings#history).",
} as const;
