export const backup = {
  nothingThere: "{place} holds no Belfry data to back up.",
  notAFile: "A backup goes to a file or a folder, not a stream.",
  beforeMigration: "Backing up the records to {file} before the upgrade…",
  beforeMigrationFailed:
    "The database was not upgraded, because it could not be backed up first. {cause} To upgrade without a backup, set BELFRY_UPGRADE_BACKUPS=0.",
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
  recordsDone: "Restored the records of {time}. That backup holds no workspace, so the files are as they were.",
  badPath: "The backup is damaged: {path} isn't a place in its workspace.",
  cannotMove: "The workspace's files could not be moved: {cause}",
  unsettled:
    "A restore hasn't ended. If it was cut short, start Belfry on the same database: that finishes it or undoes it.",
  finishedLater: "A restore was cut short after its commit, and has now been finished.",
  undone: "A restore was cut short, and has been undone. The records and the workspace are as they were before it.",
  unfinishedFiles: "The files that the unfinished restore had brought are now in {folder}.",
  previousWorkspace: "The previous workspace is now {folder}.",
  confirm: "Replace the data in {place}?",
} as const;
