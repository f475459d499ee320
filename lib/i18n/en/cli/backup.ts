export const backup = {
  nothingThere: "{place} holds no Belfry data to back up.",
  notAFile: "A backup goes to a file or a folder, not a stream.",
  saved: "Saved {rows} records and the default workspace ({size}). Stored credentials stay encrypted: keep {key} too.",
} as const;

export const restore = {
  rowsMissing: "The backup is damaged: {table} has {found} of its {expected} records.",
  notWhole: "{file} isn't a whole Belfry backup ({cause}).",
  stillRunning: "Belfry is running on this data. Stop it, and every `belfry worker`, before restoring.",
  holdsData: "{place} already holds data, and nothing was changed. Add --force to replace it.",
  otherSecret:
    "The backup was made with another BELFRY_SECRET. Start Belfry with that one, or enter any stored keys again in Settings.",
  done: "Restored the backup of {time}.",
  previousWorkspace: "The previous workspace is now {folder}.",
  confirm: "Replace the data in {place}?",
} as const;
