-- Messages and inbox items draw from one sequence, so that a timeline can merge them.
CREATE SEQUENCE "position";

CREATE TABLE "Thread" (
  "id" TEXT PRIMARY KEY,
  "kind" TEXT NOT NULL,
  "rev" INTEGER NOT NULL DEFAULT 1,
  "title" TEXT NOT NULL,
  "tz" TEXT NOT NULL,
  "depth" INTEGER NOT NULL DEFAULT 0,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now(),
  "activeAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now(),
  "deletedAt" TIMESTAMPTZ(3),
  "todos" TEXT,
  "runId" TEXT UNIQUE,
  "conversationId" TEXT,
  "parentId" TEXT,
  "rootId" TEXT,
  "origin" TEXT,
  "action" TEXT NOT NULL DEFAULT 'agent',
  "prompt" TEXT NOT NULL DEFAULT '',
  "context" TEXT,
  "subagentType" TEXT NOT NULL DEFAULT 'general',
  "model" TEXT,
  "maxSteps" INTEGER,
  "tokenBudget" INTEGER,
  "scheduleId" TEXT,
  "scheduledFor" TIMESTAMPTZ(3),
  "late" BOOLEAN NOT NULL DEFAULT false,
  "sighting" TEXT,
  "adoption" TEXT,
  "adoptionByUser" BOOLEAN NOT NULL DEFAULT false
);

CREATE TABLE "Run" (
  "id" TEXT PRIMARY KEY,
  "threadId" TEXT NOT NULL,
  "lane" TEXT NOT NULL,
  "status" TEXT NOT NULL DEFAULT 'pending',
  "reason" TEXT,
  "dueAt" TIMESTAMPTZ(3),
  "epoch" INTEGER NOT NULL DEFAULT 0,
  "workerId" TEXT,
  "crashes" INTEGER NOT NULL DEFAULT 0,
  "retries" INTEGER NOT NULL DEFAULT 0,
  "fallback" BOOLEAN NOT NULL DEFAULT false,
  "overflow" INTEGER,
  "human" BOOLEAN NOT NULL DEFAULT false,
  "wakeDepth" INTEGER NOT NULL DEFAULT 0,
  "parentCallId" TEXT,
  "wakes" BOOLEAN NOT NULL DEFAULT false,
  "budgetRunId" TEXT NOT NULL,
  "steps" INTEGER NOT NULL DEFAULT 0,
  "inputTokens" INTEGER NOT NULL DEFAULT 0,
  "outputTokens" INTEGER NOT NULL DEFAULT 0,
  "cachedTokens" INTEGER NOT NULL DEFAULT 0,
  "costUsd" DOUBLE PRECISION DEFAULT 0,
  "reservedTokens" INTEGER NOT NULL DEFAULT 0,
  "reservedUsd" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "workedMs" INTEGER NOT NULL DEFAULT 0,
  "result" TEXT,
  "error" TEXT,
  "errorZh" TEXT,
  "quiet" TEXT,
  "marks" JSONB[] NOT NULL DEFAULT '{}',
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now(),
  "startedAt" TIMESTAMPTZ(3),
  "claimedAt" TIMESTAMPTZ(3),
  "finishedAt" TIMESTAMPTZ(3)
);

CREATE TABLE "Message" (
  "id" TEXT PRIMARY KEY,
  "position" BIGINT NOT NULL DEFAULT nextval('position'),
  "threadId" TEXT NOT NULL,
  "runId" TEXT NOT NULL,
  "source" TEXT NOT NULL,
  "parts" TEXT NOT NULL,
  "text" TEXT NOT NULL,
  "covers" BIGINT,
  "model" TEXT,
  "inputTokens" INTEGER NOT NULL DEFAULT 0,
  "outputTokens" INTEGER NOT NULL DEFAULT 0,
  "cachedTokens" INTEGER NOT NULL DEFAULT 0,
  "costUsd" DOUBLE PRECISION,
  "startedAt" TIMESTAMPTZ(3),
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);

CREATE TABLE "ToolCall" (
  "id" TEXT PRIMARY KEY,
  "threadId" TEXT NOT NULL,
  "runId" TEXT NOT NULL,
  "messageId" TEXT NOT NULL,
  "index" INTEGER NOT NULL,
  "tool" TEXT NOT NULL,
  "input" TEXT NOT NULL,
  "result" TEXT,
  "childId" TEXT,
  "startedAt" TIMESTAMPTZ(3),
  "finishedAt" TIMESTAMPTZ(3)
);

CREATE TABLE "InboxItem" (
  "id" TEXT PRIMARY KEY,
  "position" BIGINT NOT NULL DEFAULT nextval('position'),
  "threadId" TEXT NOT NULL,
  "kind" TEXT NOT NULL,
  "card" BOOLEAN NOT NULL DEFAULT false,
  "label" TEXT NOT NULL DEFAULT '',
  "body" TEXT NOT NULL,
  "bodyZh" TEXT,
  "status" TEXT,
  "reason" TEXT,
  "late" BOOLEAN NOT NULL DEFAULT false,
  "runId" TEXT UNIQUE,
  "onceKey" TEXT UNIQUE,
  "wake" BOOLEAN NOT NULL DEFAULT false,
  "wakeDepth" INTEGER NOT NULL DEFAULT 0,
  "taskId" TEXT,
  "scheduleId" TEXT,
  "approvalId" TEXT,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now(),
  "readAt" TIMESTAMPTZ(3),
  "deliveredAt" TIMESTAMPTZ(3)
);

CREATE TABLE "Schedule" (
  "id" TEXT PRIMARY KEY,
  "rev" INTEGER NOT NULL DEFAULT 1,
  "conversationId" TEXT NOT NULL,
  "name" TEXT NOT NULL,
  "message" TEXT NOT NULL,
  "everySeconds" INTEGER,
  "cronExpr" TEXT,
  "at" TIMESTAMPTZ(3),
  "tz" TEXT NOT NULL,
  "action" TEXT NOT NULL DEFAULT 'agent',
  "watchUrl" TEXT,
  "watchCommand" TEXT,
  "watchUnsandboxed" BOOLEAN NOT NULL DEFAULT false,
  "watchApproved" BOOLEAN NOT NULL DEFAULT false,
  "subagentType" TEXT NOT NULL DEFAULT 'general',
  "model" TEXT,
  "maxSteps" INTEGER,
  "tokenBudget" INTEGER,
  "missed" TEXT NOT NULL DEFAULT 'run_once',
  "overlap" TEXT NOT NULL DEFAULT 'skip',
  "wake" BOOLEAN NOT NULL DEFAULT false,
  "channels" TEXT[] NOT NULL DEFAULT '{}',
  "enabled" BOOLEAN NOT NULL DEFAULT true,
  "pausedReason" TEXT,
  "nextFireAt" TIMESTAMPTZ(3),
  "attendAt" TIMESTAMPTZ(3),
  "queued" BOOLEAN NOT NULL DEFAULT false,
  "failures" INTEGER NOT NULL DEFAULT 0,
  "lastRunAt" TIMESTAMPTZ(3),
  "lastStatus" TEXT,
  "lastResult" TEXT,
  "notes" TEXT NOT NULL DEFAULT '',
  "baseline" TEXT,
  "triggerKey" TEXT UNIQUE,
  "triggerSecret" TEXT,
  "importKey" TEXT UNIQUE,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now(),
  "doneAt" TIMESTAMPTZ(3),
  "deletedAt" TIMESTAMPTZ(3)
);

CREATE TABLE "Firing" (
  "id" TEXT PRIMARY KEY,
  "scheduleId" TEXT NOT NULL,
  "cause" TEXT NOT NULL DEFAULT 'clock',
  "scheduledFor" TIMESTAMPTZ(3) NOT NULL,
  "until" TIMESTAMPTZ(3) NOT NULL,
  "outcome" TEXT NOT NULL,
  "count" INTEGER NOT NULL DEFAULT 1,
  "late" BOOLEAN NOT NULL DEFAULT false,
  "taskId" TEXT,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);

CREATE TABLE "Approval" (
  "id" TEXT PRIMARY KEY,
  "conversationId" TEXT NOT NULL,
  "threadId" TEXT,
  "callId" TEXT UNIQUE,
  "scheduleId" TEXT,
  "tool" TEXT NOT NULL,
  "input" TEXT NOT NULL,
  "subject" TEXT NOT NULL DEFAULT '',
  "status" TEXT NOT NULL DEFAULT 'open',
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now(),
  "expiresAt" TIMESTAMPTZ(3) NOT NULL,
  "decidedAt" TIMESTAMPTZ(3)
);

CREATE TABLE "Grant" (
  "id" TEXT PRIMARY KEY,
  "scopeId" TEXT NOT NULL,
  "tool" TEXT NOT NULL,
  "subject" TEXT NOT NULL,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);

CREATE TABLE "Worker" (
  "id" TEXT PRIMARY KEY,
  "host" TEXT NOT NULL,
  "pid" INTEGER NOT NULL,
  "url" TEXT NOT NULL,
  "sandbox" BOOLEAN NOT NULL,
  "startedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now(),
  "seenAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);

CREATE TABLE "Tally" (
  "day" TEXT NOT NULL,
  "dimension" TEXT NOT NULL,
  "key" TEXT NOT NULL,
  "inputTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "outputTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "cachedTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "costUsd" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "unpriced" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "completed" INTEGER NOT NULL DEFAULT 0,
  "failed" INTEGER NOT NULL DEFAULT 0,
  "cancelled" INTEGER NOT NULL DEFAULT 0,
  "seconds" DOUBLE PRECISION NOT NULL DEFAULT 0,
  "used" INTEGER NOT NULL DEFAULT 0,
  "redone" INTEGER NOT NULL DEFAULT 0,
  "unread" INTEGER NOT NULL DEFAULT 0,
  "keptOut" DOUBLE PRECISION NOT NULL DEFAULT 0,
  PRIMARY KEY ("day", "dimension", "key")
);

CREATE TABLE "Setting" (
  "key" TEXT PRIMARY KEY,
  "value" TEXT NOT NULL,
  "secret" TEXT
);

CREATE TABLE "Channel" (
  "id" TEXT PRIMARY KEY,
  "name" TEXT NOT NULL UNIQUE,
  "kind" TEXT NOT NULL,
  "isDefault" BOOLEAN NOT NULL DEFAULT false,
  "config" TEXT NOT NULL,
  "secret" TEXT NOT NULL,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);

CREATE TABLE "Delivery" (
  "id" TEXT PRIMARY KEY,
  "cardId" TEXT NOT NULL,
  "channelId" TEXT NOT NULL,
  "status" TEXT NOT NULL DEFAULT 'pending',
  "attempts" INTEGER NOT NULL DEFAULT 0,
  "dueAt" TIMESTAMPTZ(3),
  "error" TEXT,
  "errorZh" TEXT,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now(),
  "sentAt" TIMESTAMPTZ(3)
);

CREATE TABLE "SeenRequest" (
  "key" TEXT PRIMARY KEY,
  "fingerprint" TEXT NOT NULL,
  "response" TEXT NOT NULL,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now()
);

ALTER TABLE "Thread" ADD FOREIGN KEY ("runId") REFERENCES "Run" ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE "Run" ADD FOREIGN KEY ("threadId") REFERENCES "Thread" ON DELETE CASCADE;
ALTER TABLE "Message" ADD FOREIGN KEY ("threadId") REFERENCES "Thread" ON DELETE CASCADE;
ALTER TABLE "ToolCall" ADD FOREIGN KEY ("threadId") REFERENCES "Thread" ON DELETE CASCADE;
ALTER TABLE "ToolCall" ADD FOREIGN KEY ("messageId") REFERENCES "Message" ON DELETE CASCADE;
ALTER TABLE "InboxItem" ADD FOREIGN KEY ("threadId") REFERENCES "Thread" ON DELETE CASCADE;
ALTER TABLE "Firing" ADD FOREIGN KEY ("scheduleId") REFERENCES "Schedule" ON DELETE CASCADE;
ALTER TABLE "Delivery" ADD FOREIGN KEY ("cardId") REFERENCES "InboxItem" ON DELETE CASCADE;
ALTER TABLE "Delivery" ADD FOREIGN KEY ("channelId") REFERENCES "Channel" ON DELETE CASCADE;

-- States

ALTER TABLE "Thread"
  ADD CHECK ("kind" IN ('conversation', 'task')),
  ADD CHECK (("kind" = 'task') = ("conversationId" IS NOT NULL AND "rootId" IS NOT NULL AND "depth" > 0));

ALTER TABLE "Run"
  ADD CHECK ("status" IN ('pending', 'running', 'waiting', 'completed', 'failed', 'cancelled')),
  ADD CONSTRAINT "Run_held_only_while_running" CHECK (("status" = 'running') = ("workerId" IS NOT NULL)),
  ADD CONSTRAINT "Run_reserves_only_while_running" CHECK ("status" = 'running' OR "reservedTokens" = 0),
  ADD CONSTRAINT "Run_due_only_while_idle" CHECK ("dueAt" IS NULL OR "status" IN ('pending', 'waiting')),
  ADD CONSTRAINT "Run_pending_is_due" CHECK ("status" <> 'pending' OR "dueAt" IS NOT NULL),
  ADD CONSTRAINT "Run_final_has_an_end" CHECK (("status" IN ('completed', 'failed', 'cancelled')) = ("finishedAt" IS NOT NULL)),
  ADD CONSTRAINT "Run_failure_has_a_reason" CHECK ("status" <> 'failed' OR ("reason" IS NOT NULL AND "error" IS NOT NULL));

ALTER TABLE "ToolCall" ADD CHECK (("result" IS NULL) = ("finishedAt" IS NULL));
ALTER TABLE "Schedule" ADD CONSTRAINT "Schedule_one_mode" CHECK (num_nonnulls("everySeconds", "cronExpr", "at") = 1);
ALTER TABLE "Firing" ADD CONSTRAINT "Firing_ran_has_a_task" CHECK ("outcome" <> 'ran' OR "taskId" IS NOT NULL);

CREATE UNIQUE INDEX "Run_one_live_per_thread" ON "Run" ("threadId") WHERE "finishedAt" IS NULL;
CREATE UNIQUE INDEX "Firing_once_per_due_time" ON "Firing" ("scheduleId", "scheduledFor") WHERE "cause" = 'clock';
CREATE UNIQUE INDEX "ToolCall_in_order" ON "ToolCall" ("messageId", "index");
CREATE UNIQUE INDEX "Grant_once" ON "Grant" ("scopeId", "tool", md5("subject"));

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% %: %', TG_TABLE_NAME, OLD."id", TG_ARGV[0];
END $$;

CREATE TRIGGER "final" BEFORE UPDATE ON "Run" FOR EACH ROW
  WHEN (OLD."finishedAt" IS NOT NULL AND NEW."status" <> OLD."status")
  EXECUTE FUNCTION refuse_change('a final status never changes');
CREATE TRIGGER "final" BEFORE UPDATE ON "ToolCall" FOR EACH ROW
  WHEN (OLD."result" IS NOT NULL AND NEW."result" IS DISTINCT FROM OLD."result")
  EXECUTE FUNCTION refuse_change('a result is written once');
CREATE TRIGGER "final" BEFORE UPDATE ON "Message" FOR EACH ROW
  EXECUTE FUNCTION refuse_change('messages are append-only');

-- What the engine looks up

CREATE INDEX "Run_queue" ON "Run" ("lane", "dueAt") WHERE "dueAt" IS NOT NULL;
CREATE INDEX "Run_held" ON "Run" ("workerId") WHERE "workerId" IS NOT NULL;
CREATE INDEX "Run_of_thread" ON "Run" ("threadId");
CREATE INDEX "Run_of_budget" ON "Run" ("budgetRunId");
CREATE INDEX "Thread_of_root" ON "Thread" ("rootId");
CREATE INDEX "Thread_unread" ON "Thread" ("conversationId") WHERE "adoption" = 'unread';
CREATE INDEX "Message_of_thread" ON "Message" ("threadId", "position");
CREATE INDEX "Message_summaries" ON "Message" ("threadId", "position") WHERE "source" = 'summary';
CREATE INDEX "ToolCall_of_thread" ON "ToolCall" ("threadId", "runId");
CREATE INDEX "InboxItem_of_thread" ON "InboxItem" ("threadId", "position");
CREATE INDEX "InboxItem_undelivered" ON "InboxItem" ("threadId", "position") WHERE "deliveredAt" IS NULL;
CREATE INDEX "InboxItem_of_approval" ON "InboxItem" ("approvalId") WHERE "approvalId" IS NOT NULL;
CREATE INDEX "Schedule_due" ON "Schedule" ("attendAt") WHERE "attendAt" IS NOT NULL;
CREATE INDEX "Firing_of_schedule" ON "Firing" ("scheduleId", "scheduledFor" DESC, "id" DESC);
CREATE INDEX "Firing_of_task" ON "Firing" ("taskId") WHERE "taskId" IS NOT NULL;
CREATE INDEX "Approval_open" ON "Approval" ("expiresAt") WHERE "status" = 'open';
CREATE INDEX "Delivery_line" ON "Delivery" ("channelId", "createdAt", "id") WHERE "dueAt" IS NOT NULL;
CREATE INDEX "Delivery_of_channel" ON "Delivery" ("channelId", "createdAt", "id");
CREATE INDEX "Delivery_sent" ON "Delivery" ("channelId", "sentAt");
CREATE INDEX "Delivery_of_card" ON "Delivery" ("cardId");

-- Hints. They are sent by the commit itself, so no transition can forget one.

CREATE FUNCTION hint() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('belfry', TG_ARGV[0] || ':');
  RETURN NULL;
END $$;

CREATE FUNCTION hint_row() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('belfry', TG_ARGV[0] || ':' || NEW."id");
  RETURN NULL;
END $$;

CREATE FUNCTION hint_card_of_delivery() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('belfry', 'card_changed:' || NEW."cardId");
  RETURN NULL;
END $$;

CREATE TRIGGER "hint" AFTER INSERT OR UPDATE ON "Thread" FOR EACH ROW EXECUTE FUNCTION hint_row('thread');
CREATE TRIGGER "hint" AFTER INSERT OR UPDATE ON "Schedule" FOR EACH ROW EXECUTE FUNCTION hint_row('schedule');
CREATE TRIGGER "hint" AFTER INSERT OR UPDATE ON "Approval" FOR EACH ROW EXECUTE FUNCTION hint_row('approval');
CREATE TRIGGER "hint" AFTER INSERT OR UPDATE ON "Run" FOR EACH ROW WHEN (NEW."dueAt" IS NOT NULL) EXECUTE FUNCTION hint('run');
CREATE TRIGGER "hint_lost" AFTER UPDATE ON "Run" FOR EACH ROW
  WHEN (OLD."status" = 'running' AND NEW."epoch" <> OLD."epoch") EXECUTE FUNCTION hint_row('run_lost');
CREATE TRIGGER "hint" AFTER INSERT ON "InboxItem" FOR EACH ROW WHEN (NEW."card") EXECUTE FUNCTION hint_row('card');
CREATE TRIGGER "hint_change" AFTER UPDATE ON "InboxItem" FOR EACH ROW WHEN (NEW."card") EXECUTE FUNCTION hint_row('card_changed');
CREATE TRIGGER "hint" AFTER INSERT OR UPDATE ON "Delivery" FOR EACH ROW WHEN (NEW."dueAt" IS NOT NULL) EXECUTE FUNCTION hint('delivery');
CREATE TRIGGER "hint_card" AFTER UPDATE ON "Delivery" FOR EACH ROW EXECUTE FUNCTION hint_card_of_delivery();
CREATE TRIGGER "hint" AFTER INSERT OR UPDATE OR DELETE ON "Setting" FOR EACH ROW EXECUTE FUNCTION hint('settings');
CREATE TRIGGER "hint" AFTER INSERT OR UPDATE OR DELETE ON "Channel" FOR EACH ROW EXECUTE FUNCTION hint('settings');
CREATE TRIGGER "hint" AFTER INSERT OR DELETE ON "Grant" FOR EACH ROW EXECUTE FUNCTION hint('settings');
CREATE TRIGGER "hint" AFTER INSERT OR DELETE ON "Worker" FOR EACH ROW EXECUTE FUNCTION hint('settings');
-- A page that looked during the gap may have taken the worker for dead.
CREATE TRIGGER "hint_back" AFTER UPDATE ON "Worker" FOR EACH ROW
  WHEN (NEW."seenAt" > OLD."seenAt" + interval '3 seconds') EXECUTE FUNCTION hint('settings');

-- The Inbox. Its blank zone stands for the server's.
INSERT INTO "Thread" ("id", "kind", "title", "tz") VALUES ('inbox000', 'conversation', 'Inbox', '');
-- Runs that row's deferred check now: no index can be made on a table while one is pending.
SET CONSTRAINTS ALL IMMEDIATE;

-- What lists look up
CREATE INDEX "Thread_conversations" ON "Thread" ("activeAt", "id") WHERE "kind" = 'conversation' AND "deletedAt" IS NULL;
CREATE INDEX "Thread_tasks" ON "Thread" ("createdAt", "id") WHERE "kind" = 'task';
CREATE INDEX "Thread_of_conversation" ON "Thread" ("conversationId", "createdAt", "id") WHERE "kind" = 'task';
CREATE INDEX "Thread_of_type" ON "Thread" ("subagentType", "createdAt", "id") WHERE "kind" = 'task';
CREATE INDEX "Thread_of_origin" ON "Thread" ("origin", "createdAt", "id") WHERE "kind" = 'task';
CREATE INDEX "Thread_of_schedule" ON "Thread" ("scheduleId", "createdAt", "id") WHERE "scheduleId" IS NOT NULL;
CREATE INDEX "Thread_of_parent" ON "Thread" ("parentId") WHERE "parentId" IS NOT NULL;
CREATE INDEX "Run_unsuccessful" ON "Run" ("status", "reason") WHERE "status" IN ('failed', 'cancelled');
CREATE INDEX "InboxItem_cards" ON "InboxItem" ("position") WHERE "card";
CREATE INDEX "InboxItem_unread" ON "InboxItem" ("threadId", "position") WHERE "card" AND "readAt" IS NULL;
CREATE INDEX "InboxItem_of_task" ON "InboxItem" ("taskId") WHERE "taskId" IS NOT NULL;
CREATE INDEX "Schedule_listed" ON "Schedule" ("createdAt", "id") WHERE "deletedAt" IS NULL AND "doneAt" IS NULL;
CREATE INDEX "Schedule_of_conversation" ON "Schedule" ("conversationId", "createdAt", "id");
CREATE INDEX "Schedule_coming" ON "Schedule" ("nextFireAt") WHERE "nextFireAt" IS NOT NULL;
CREATE INDEX "Tally_of_key" ON "Tally" ("dimension", "key", "day");
CREATE INDEX "SeenRequest_by_age" ON "SeenRequest" ("createdAt");
