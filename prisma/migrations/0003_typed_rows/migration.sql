-- Plain names

ALTER TABLE "Thread" RENAME "sighting" TO "observedValue";
ALTER TABLE "InboxItem" RENAME "onceKey" TO "dedupeKey";
ALTER TABLE "Schedule" RENAME "attendAt" TO "nextCheckAt";

-- Translations, by language

ALTER TABLE "Run" RENAME "errorZh" TO "errorTranslations";
ALTER TABLE "Delivery" RENAME "errorZh" TO "errorTranslations";
ALTER TABLE "InboxItem" RENAME "bodyZh" TO "bodyTranslations";
UPDATE "Run" SET "errorTranslations" = json_build_object('zh', "errorTranslations") WHERE "errorTranslations" IS NOT NULL;
UPDATE "Delivery" SET "errorTranslations" = json_build_object('zh', "errorTranslations") WHERE "errorTranslations" IS NOT NULL;
UPDATE "InboxItem" SET "bodyTranslations" = json_build_object('zh', "bodyTranslations") WHERE "bodyTranslations" IS NOT NULL;
ALTER TABLE "Thread" ADD "contextTranslations" TEXT;

-- A schedule's state

ALTER TABLE "Schedule" ADD "state" TEXT NOT NULL DEFAULT 'active', ADD "endedAt" TIMESTAMPTZ(3);
UPDATE "Schedule" SET
  "state" = CASE WHEN "deletedAt" IS NOT NULL THEN 'deleted' WHEN "doneAt" IS NOT NULL THEN 'done' ELSE 'paused' END,
  "endedAt" = coalesce("deletedAt", "doneAt"), "nextFireAt" = NULL, "nextCheckAt" = NULL, "queued" = false
WHERE NOT "enabled" OR "doneAt" IS NOT NULL OR "deletedAt" IS NOT NULL;
UPDATE "Schedule" SET "pausedReason" = 'damaged' WHERE "pausedReason" = 'unknown_zone';
ALTER TABLE "Schedule" DROP "enabled", DROP "doneAt", DROP "deletedAt",
  ADD CONSTRAINT "Schedule_ended_has_an_end" CHECK (("state" IN ('done', 'deleted')) = ("endedAt" IS NOT NULL)),
  ADD CONSTRAINT "Schedule_due_only_while_active" CHECK ("state" = 'active' OR num_nonnulls("nextFireAt", "nextCheckAt") = 0);
CREATE INDEX "Schedule_listed" ON "Schedule" ("createdAt", "id") WHERE "endedAt" IS NULL;

-- Enums. Each is a domain over text, with a CHECK on its columns. A value added to a native enum can't be used until
-- the commit, which a restore must do, and Prisma's casts to one hide partial indexes from the planner.

CREATE PROCEDURE set_enum(enum text, VARIADIC allowed text[]) LANGUAGE plpgsql AS $$
DECLARE
  used record;
BEGIN
  FOR used IN
    SELECT attrelid::regclass AS "table", attname AS "column", relname || '_' || attname || '_enum' AS "check"
    FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
    WHERE atttypid = quote_ident(enum)::regtype AND relkind = 'r'
  LOOP
    EXECUTE format('ALTER TABLE %s DROP CONSTRAINT IF EXISTS %2$I, ADD CONSTRAINT %2$I CHECK (%3$I = ANY (%4$L::text[]))',
      used."table", used."check", used."column", allowed);
  END LOOP;
END $$;

CREATE DOMAIN "ThreadKind" AS TEXT;
CREATE DOMAIN "Origin" AS TEXT;
CREATE DOMAIN "Action" AS TEXT;
CREATE DOMAIN "Adoption" AS TEXT;
CREATE DOMAIN "Lane" AS TEXT;
CREATE DOMAIN "RunStatus" AS TEXT;
CREATE DOMAIN "Reason" AS TEXT;
CREATE DOMAIN "MessageSource" AS TEXT;
CREATE DOMAIN "InboxKind" AS TEXT;
CREATE DOMAIN "ScheduleState" AS TEXT;
CREATE DOMAIN "PausedReason" AS TEXT;
CREATE DOMAIN "MissedPolicy" AS TEXT;
CREATE DOMAIN "OverlapPolicy" AS TEXT;
CREATE DOMAIN "FiringCause" AS TEXT;
CREATE DOMAIN "FiringOutcome" AS TEXT;
CREATE DOMAIN "ApprovalStatus" AS TEXT;
CREATE DOMAIN "DeliveryStatus" AS TEXT;
CREATE DOMAIN "TallyDimension" AS TEXT;

-- A column's type can't change under a trigger that names it.
DROP TRIGGER "final" ON "Run";
DROP TRIGGER "hint_lost" ON "Run";
ALTER TABLE "Thread" DROP CONSTRAINT "Thread_kind_check";
ALTER TABLE "Run" DROP CONSTRAINT "Run_status_check";

ALTER TABLE "Thread"
  ALTER "kind" TYPE "ThreadKind",
  ALTER "origin" TYPE "Origin",
  ALTER "action" TYPE "Action",
  ALTER "adoption" TYPE "Adoption";
ALTER TABLE "Schedule"
  ALTER "action" TYPE "Action",
  ALTER "lastStatus" TYPE "RunStatus",
  ALTER "state" TYPE "ScheduleState",
  ALTER "pausedReason" TYPE "PausedReason",
  ALTER "missed" TYPE "MissedPolicy",
  ALTER "overlap" TYPE "OverlapPolicy";
ALTER TABLE "Run"
  ALTER "lane" TYPE "Lane",
  ALTER "status" TYPE "RunStatus",
  ALTER "reason" TYPE "Reason";
ALTER TABLE "InboxItem"
  ALTER "status" TYPE "RunStatus",
  ALTER "reason" TYPE "Reason",
  ALTER "kind" TYPE "InboxKind";
ALTER TABLE "Message"
  ALTER "source" TYPE "MessageSource";
ALTER TABLE "Firing"
  ALTER "cause" TYPE "FiringCause",
  ALTER "outcome" TYPE "FiringOutcome";
ALTER TABLE "Approval"
  ALTER "status" TYPE "ApprovalStatus";
ALTER TABLE "Delivery"
  ALTER "status" TYPE "DeliveryStatus";
ALTER TABLE "Tally"
  ALTER "dimension" TYPE "TallyDimension";

CREATE TRIGGER "final" BEFORE UPDATE ON "Run" FOR EACH ROW
  WHEN (OLD."finishedAt" IS NOT NULL AND NEW."status" <> OLD."status")
  EXECUTE FUNCTION refuse_change('a final status never changes');
CREATE TRIGGER "hint_lost" AFTER UPDATE ON "Run" FOR EACH ROW
  WHEN (OLD."status" = 'running' AND NEW."epoch" <> OLD."epoch") EXECUTE FUNCTION hint_row('run_lost');

CALL set_enum('ThreadKind', 'conversation', 'task');
CALL set_enum('Origin', 'chat', 'subagent', 'user', 'schedule', 'manual', 'trigger');
CALL set_enum('Action', 'agent', 'remind');
CALL set_enum('Adoption', 'used', 'redone', 'unread');
CALL set_enum('Lane', 'front', 'back', 'suspect');
CALL set_enum('RunStatus', 'pending', 'running', 'waiting', 'completed', 'failed', 'cancelled');
CALL set_enum('Reason', 'subagents', 'approval', 'question', 'retry', 'step_limit', 'timeout', 'budget', 'loop', 'provider',
  'empty_reply', 'no_model', 'no_price', 'crashed', 'unknown_type', 'gave_up', 'check');
CALL set_enum('MessageSource', 'human', 'prompt', 'notice', 'review', 'summary', 'assistant');
CALL set_enum('InboxKind', 'message', 'receipt', 'ended', 'task', 'schedule', 'approval', 'question', 'system');
CALL set_enum('ScheduleState', 'active', 'paused', 'done', 'deleted');
CALL set_enum('PausedReason', 'failures', 'conversation_deleted', 'imported', 'denied', 'damaged', 'outage');
CALL set_enum('MissedPolicy', 'run_once', 'skip');
CALL set_enum('OverlapPolicy', 'skip', 'queue');
CALL set_enum('FiringCause', 'clock', 'manual', 'trigger', 'early');
CALL set_enum('FiringOutcome', 'ran', 'unchanged', 'overlap', 'missed', 'capped', 'unapproved', 'withdrawn', 'outage', 'ran_early');
CALL set_enum('ApprovalStatus', 'open', 'once', 'always', 'deny', 'expired', 'withdrawn');
CALL set_enum('DeliveryStatus', 'pending', 'sent', 'failed');
CALL set_enum('TallyDimension', 'type', 'schedule', 'chat');

-- Foreign keys

-- Changing a column of a whole unique index locks its row against references, and a thread's run changes at each turn.
ALTER TABLE "Thread" DROP CONSTRAINT "Thread_runId_key";
CREATE UNIQUE INDEX "Thread_of_run" ON "Thread" ("runId") WHERE "runId" IS NOT NULL;
-- Deleting a row looks for references to it, which these two must be able to answer.
DROP INDEX "Thread_of_conversation", "Run_of_thread";
CREATE INDEX "Thread_of_conversation" ON "Thread" ("conversationId", "createdAt", "id") WHERE "conversationId" IS NOT NULL;
CREATE UNIQUE INDEX "Run_of_thread" ON "Run" ("threadId", "id");

-- Threads and schedules refer to each other, so those two are checked at the commit.
ALTER TABLE "Schedule" ADD FOREIGN KEY ("conversationId") REFERENCES "Thread" DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "Thread"
  ADD FOREIGN KEY ("scheduleId") REFERENCES "Schedule" DEFERRABLE INITIALLY DEFERRED,
  ADD FOREIGN KEY ("conversationId") REFERENCES "Thread",
  ADD FOREIGN KEY ("parentId") REFERENCES "Thread",
  ADD FOREIGN KEY ("rootId") REFERENCES "Thread";
ALTER TABLE "Run" ADD FOREIGN KEY ("budgetRunId") REFERENCES "Run";
ALTER TABLE "Message" ADD FOREIGN KEY ("threadId", "runId") REFERENCES "Run" ("threadId", "id") ON DELETE CASCADE;
ALTER TABLE "ToolCall" ADD FOREIGN KEY ("threadId", "runId") REFERENCES "Run" ("threadId", "id") ON DELETE CASCADE;
ALTER TABLE "InboxItem" ADD FOREIGN KEY ("approvalId") REFERENCES "Approval";
ALTER TABLE "Firing" ADD FOREIGN KEY ("taskId") REFERENCES "Thread" ON DELETE CASCADE;
