ALTER TABLE "Thread" ADD "checkCommand" TEXT, ADD "checkFrozen" TEXT[] NOT NULL DEFAULT '{}';
ALTER TABLE "Schedule" ADD "checkCommand" TEXT, ADD "checkFrozen" TEXT[] NOT NULL DEFAULT '{}';
ALTER TABLE "Run"
  ADD "questioned" BOOLEAN NOT NULL DEFAULT false,
  ADD "failedChecks" INTEGER NOT NULL DEFAULT 0,
  ADD "checked" BOOLEAN NOT NULL DEFAULT false,
  ADD "warning" TEXT,
  ADD "warningTranslations" TEXT,
  ADD CONSTRAINT "Run_warning_is_never_quiet" CHECK ("warning" IS NULL OR "quiet" IS NULL);
ALTER TABLE "InboxItem" ADD "warning" TEXT, ADD "warningTranslations" TEXT, ADD "passedCheck" TEXT;

CREATE TABLE "Snapshot" (
  "threadId" TEXT PRIMARY KEY REFERENCES "Thread" ON DELETE CASCADE,
  "scheduleId" TEXT,
  "scope" TEXT NOT NULL,
  "files" TEXT NOT NULL,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX "Snapshot_of_schedule" ON "Snapshot" ("scheduleId", "createdAt") WHERE "scheduleId" IS NOT NULL;

-- Cards that the model was never given stay undelivered, so a turn finds its input without reading through them.
CREATE INDEX "InboxItem_from_user" ON "InboxItem" ("threadId", "position")
  WHERE "deliveredAt" IS NULL AND "kind" IN ('message', 'ended');
CREATE INDEX "InboxItem_waking" ON "InboxItem" ("threadId", "position") WHERE "deliveredAt" IS NULL AND "wake";
