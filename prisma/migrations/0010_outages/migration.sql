-- Providers' outages

CREATE TABLE "Outage" (
  "provider" TEXT PRIMARY KEY,
  "models" TEXT[] NOT NULL,
  "since" TIMESTAMPTZ(3) NOT NULL,
  "probeAt" TIMESTAMPTZ(3) NOT NULL
);
CREATE TRIGGER "hint" AFTER INSERT OR DELETE OR UPDATE OF "models" ON "Outage" FOR EACH ROW EXECUTE FUNCTION hint('settings');

SET CONSTRAINTS ALL IMMEDIATE;
ALTER TABLE "Run" ADD "waitsFor" TEXT, ADD "waitingSince" TIMESTAMPTZ(3),
  ADD CONSTRAINT "Run_wait_has_a_start" CHECK (("waitsFor" IS NULL) = ("waitingSince" IS NULL));
CREATE INDEX "Run_waiting_for_provider" ON "Run" ("waitsFor", "claimedAt") WHERE "waitsFor" IS NOT NULL AND "status" = 'waiting';

-- Channels' outages

ALTER TABLE "Delivery" ADD "sending" BOOLEAN NOT NULL DEFAULT false, ADD "failedAt" TIMESTAMPTZ(3);

-- Clock jumps

ALTER TABLE "Schedule" ADD "firedEarly" TIMESTAMPTZ(3)[] NOT NULL DEFAULT '{}';

CREATE TABLE "ClockReading" (
  "id" BOOLEAN PRIMARY KEY DEFAULT true CHECK ("id"),
  "readAt" TIMESTAMPTZ(3) NOT NULL,
  "leaptFrom" TIMESTAMPTZ(3),
  "leaptTo" TIMESTAMPTZ(3)
);
