ALTER TABLE "Schedule" ADD "dueWhenDeleted" TIMESTAMPTZ(3);
CREATE INDEX "Schedule_ended" ON "Schedule" ("state", "endedAt", "id") WHERE "endedAt" IS NOT NULL;
