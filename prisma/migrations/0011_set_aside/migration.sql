SET CONSTRAINTS ALL IMMEDIATE;

-- Damaged rows

ALTER TABLE "Schedule" ADD "damage" TEXT, ADD "damageTranslations" TEXT,
  ADD CONSTRAINT "Schedule_times_are_finite" CHECK (isfinite("at") AND isfinite("nextFireAt") AND isfinite("nextCheckAt"));
-- Has the workers read a changed rule now, not when it is next due.
CREATE TRIGGER "hint_rule" AFTER UPDATE ON "Schedule" FOR EACH ROW
  WHEN ((NEW."cronExpr", NEW."everySeconds", NEW."tz") IS DISTINCT FROM (OLD."cronExpr", OLD."everySeconds", OLD."tz"))
  EXECUTE FUNCTION hint('settings');
CREATE INDEX "InboxItem_of_damage" ON "InboxItem" ("dedupeKey") WHERE "dedupeKey" LIKE 'damaged config %';

-- Fair turns

ALTER TABLE "Run" ADD "source" TEXT NOT NULL DEFAULT 'user';
CREATE INDEX "Run_queue_of_source" ON "Run" ("lane", "source", "dueAt") WHERE "dueAt" IS NOT NULL;
CREATE INDEX "Run_turns_of_source" ON "Run" ("lane", "source", "claimedAt") WHERE "claimedAt" IS NOT NULL;
UPDATE "Run" r SET "source" = CASE t."origin" WHEN 'trigger' THEN 'trigger ' || t."scheduleId" ELSE t."origin" END
FROM "Thread" t WHERE t."id" = r."threadId" AND t."origin" IS NOT NULL AND r."finishedAt" IS NULL;

-- Health

ALTER TABLE "Worker" ADD "slots" INTEGER NOT NULL DEFAULT 0, ADD "diskFull" BOOLEAN NOT NULL DEFAULT false;

-- The pages that ended firings of a watch still hold. Rewriting the table gives their space back to the disk, which an
-- UPDATE would not.

CREATE TEMPORARY TABLE "needed" AS
  SELECT t."id", t."observedValue" FROM "Thread" t JOIN "Run" r ON r."id" = t."runId"
  WHERE t."observedValue" IS NOT NULL AND r."finishedAt" IS NULL;
ALTER TABLE "Thread" ALTER "observedValue" TYPE TEXT USING NULL;
UPDATE "Thread" t SET "observedValue" = n."observedValue" FROM "needed" n WHERE n."id" = t."id";
DROP TABLE "needed";
