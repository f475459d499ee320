-- Today's failures are counted at every step of a task that is on screen.
CREATE INDEX "Run_failed_at" ON "Run" ("finishedAt") WHERE "status" = 'failed';
CREATE INDEX "Delivery_failed" ON "Delivery" ("channelId") WHERE "status" = 'failed';

CREATE TABLE "LastAttempt" (
  "fingerprint" TEXT PRIMARY KEY,
  "error" TEXT,
  "errorTranslations" TEXT,
  "test" BOOLEAN NOT NULL,
  "at" TIMESTAMPTZ(3) NOT NULL
);

-- Settings shows these rows. One more success is no news.
CREATE TRIGGER "hint" AFTER INSERT ON "LastAttempt" FOR EACH ROW EXECUTE FUNCTION hint('settings');
CREATE TRIGGER "hint_change" AFTER UPDATE ON "LastAttempt" FOR EACH ROW
  WHEN (NEW."test" OR (NEW."error" IS NULL) <> (OLD."error" IS NULL)) EXECUTE FUNCTION hint('settings');
