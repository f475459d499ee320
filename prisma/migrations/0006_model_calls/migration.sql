-- The ledger

CREATE DOMAIN "CallPurpose" AS TEXT;
CREATE DOMAIN "CallStatus" AS TEXT;

CREATE TABLE "ModelCall" (
  "id" TEXT PRIMARY KEY,
  "runId" TEXT,
  "purpose" "CallPurpose" NOT NULL DEFAULT 'step',
  "model" TEXT NOT NULL,
  "status" "CallStatus" NOT NULL DEFAULT 'open',
  "capped" BOOLEAN NOT NULL,
  "outputLimit" INTEGER NOT NULL DEFAULT 0,
  "usdPerOutputToken" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "inputTokens" INTEGER NOT NULL,
  "outputTokens" INTEGER NOT NULL DEFAULT 0,
  "cachedTokens" INTEGER NOT NULL DEFAULT 0,
  "costUsd" DOUBLE PRECISION,
  "estimated" BOOLEAN NOT NULL DEFAULT true,
  "startedAt" TIMESTAMPTZ(3) NOT NULL,
  "endedAt" TIMESTAMPTZ(3),
  CONSTRAINT "ModelCall_closed_has_an_end" CHECK (("status" = 'open') = ("endedAt" IS NULL)),
  CONSTRAINT "ModelCall_has_a_run" CHECK (("purpose" = 'test') = ("runId" IS NULL))
);

CALL set_enum('CallPurpose', 'step', 'summary', 'test');
CALL set_enum('CallStatus', 'open', 'answered', 'empty', 'too_short', 'refused', 'cut', 'cancelled', 'timed_out', 'lost');

INSERT INTO "ModelCall" ("id", "runId", "purpose", "model", "status", "capped",
  "inputTokens", "outputTokens", "cachedTokens", "costUsd", "estimated", "startedAt", "endedAt")
SELECT m."id", m."runId", CASE m."source" WHEN 'summary' THEN 'summary' ELSE 'step' END, coalesce(m."model", ''), 'answered',
  t."kind" = 'task' OR NOT r."human", m."inputTokens", m."outputTokens", m."cachedTokens", m."costUsd", false,
  coalesce(m."startedAt", m."createdAt"), m."createdAt"
FROM "Message" m JOIN "Run" r ON r."id" = m."runId" JOIN "Thread" t ON t."id" = m."threadId"
WHERE m."source" IN ('assistant', 'summary');

-- What a run paid for beside its messages: empty replies, or those of a conversation that was deleted.
INSERT INTO "ModelCall" ("id", "runId", "model", "status", "capped",
  "inputTokens", "outputTokens", "cachedTokens", "costUsd", "estimated", "startedAt", "endedAt")
SELECT r."id" || '-rest', r."id", coalesce(r."model", t."model", ''), CASE WHEN t."deletedAt" IS NULL THEN 'empty' ELSE 'answered' END,
  t."kind" = 'task' OR NOT r."human", r."inputTokens" - coalesce(c."input", 0), r."outputTokens" - coalesce(c."output", 0),
  r."cachedTokens" - coalesce(c."cached", 0), r."costUsd" - coalesce(c."cost", 0), false,
  coalesce(r."startedAt", r."createdAt"), coalesce(r."startedAt", r."createdAt")
FROM "Run" r JOIN "Thread" t ON t."id" = r."threadId" LEFT JOIN (
  SELECT "runId", sum("inputTokens") AS "input", sum("outputTokens") AS "output", sum("cachedTokens") AS "cached", sum("costUsd") AS "cost"
  FROM "ModelCall" GROUP BY "runId"
) c ON c."runId" = r."id"
WHERE r."inputTokens" > coalesce(c."input", 0) OR r."outputTokens" > coalesce(c."output", 0);

ALTER TABLE "ModelCall" ADD FOREIGN KEY ("runId") REFERENCES "Run" ON DELETE CASCADE;
CREATE INDEX "ModelCall_of_run" ON "ModelCall" ("runId");
CREATE UNIQUE INDEX "ModelCall_one_open_per_run" ON "ModelCall" ("runId") WHERE "status" = 'open';

-- An open call is the reservation now.
ALTER TABLE "Run" DROP "reservedTokens", DROP "reservedUsd", ADD "cutAt" INTEGER;

-- Held work

ALTER TABLE "Schedule" ADD "heldUnder" TEXT;
-- A one-shot that a cap put off until midnight. No limits have this name, so the first worker frees it.
UPDATE "Schedule" SET "heldUnder" = 'earlier limits' WHERE "nextFireAt" > "at";
SET CONSTRAINTS ALL IMMEDIATE;
CREATE INDEX "Schedule_held" ON "Schedule" ("heldUnder") WHERE "heldUnder" IS NOT NULL;
CREATE INDEX "InboxItem_of_cap" ON "InboxItem" ("id") WHERE "dedupeKey" LIKE 'cap %';
CREATE TRIGGER "hint_held" AFTER UPDATE ON "Schedule" FOR EACH ROW
  WHEN (NEW."heldUnder" IS DISTINCT FROM OLD."heldUnder") EXECUTE FUNCTION hint('held');
