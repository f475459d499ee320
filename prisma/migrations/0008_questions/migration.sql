-- Questions

CREATE DOMAIN "QuestionStatus" AS TEXT;
CREATE TABLE "Question" (
  "id" TEXT PRIMARY KEY,
  "conversationId" TEXT NOT NULL,
  "threadId" TEXT NOT NULL REFERENCES "Thread" ON DELETE CASCADE,
  "callId" TEXT NOT NULL UNIQUE,
  "text" TEXT NOT NULL,
  "options" TEXT[] NOT NULL DEFAULT '{}',
  "status" "QuestionStatus" NOT NULL DEFAULT 'open',
  "answer" TEXT,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT now(),
  "expiresAt" TIMESTAMPTZ(3) NOT NULL,
  CONSTRAINT "Question_answered_has_an_answer" CHECK (("status" = 'answered') = ("answer" IS NOT NULL))
);
CALL set_enum('QuestionStatus', 'open', 'answered', 'expired', 'withdrawn');
CREATE INDEX "Question_open" ON "Question" ("expiresAt") WHERE "status" = 'open';
CREATE INDEX "Question_of_thread" ON "Question" ("threadId");
CREATE TRIGGER "hint" AFTER INSERT OR UPDATE ON "Question" FOR EACH ROW EXECUTE FUNCTION hint_row('question');

ALTER TABLE "InboxItem" ADD "questionId" TEXT REFERENCES "Question" ON DELETE CASCADE;
CREATE INDEX "InboxItem_of_question" ON "InboxItem" ("questionId") WHERE "questionId" IS NOT NULL;

-- What an approval shows, and what its "always" covers

CREATE DOMAIN "GrantKind" AS TEXT;
ALTER TABLE "Grant" ADD "kind" "GrantKind" NOT NULL DEFAULT 'tool';
ALTER TABLE "Approval" ADD "kind" "GrantKind" NOT NULL DEFAULT 'tool', ADD "scopeId" TEXT, ADD "preview" TEXT, ADD "note" TEXT;
CALL set_enum('GrantKind', 'tool', 'call', 'command', 'sandboxed_command', 'file');
DROP INDEX "Grant_once";
CREATE UNIQUE INDEX "Grant_once" ON "Grant" ("scopeId", "tool", "kind", md5("subject"));

-- So far bash had a subject only outside the sandbox.
UPDATE "Grant" SET "kind" = CASE WHEN tool <> 'bash' THEN 'file' WHEN subject = '' THEN 'sandboxed_command' ELSE 'command' END
WHERE tool IN ('bash', 'write', 'edit');
UPDATE "Approval" SET "kind" = CASE WHEN tool <> 'bash' THEN 'file' WHEN subject = '' THEN 'sandboxed_command' ELSE 'command' END
WHERE tool IN ('bash', 'write', 'edit');

-- Postgres can't read JSON that holds a NUL or half an emoji. Such a call is shown by its arguments.
UPDATE "Approval" SET "preview" = json_build_object(
  'kind', 'command', 'command', CASE subject WHEN '' THEN input::json ->> 'command' ELSE subject END, 'sandboxed', subject = '')
WHERE tool = 'bash' AND (subject <> '' OR input !~* '\\u(0000|d[89a-f])');

-- The others offer no "always", since theirs would cover every file or command.
UPDATE "Approval" a SET "scopeId" = coalesce("scheduleId",
  (SELECT "rootId" FROM "Thread" WHERE id = a."threadId" AND a."conversationId" = 'inbox000'), "conversationId")
WHERE "kind" IN ('tool', 'command');

-- Why a call was stopped, which so far only its text told

ALTER TABLE "ToolCall" DISABLE TRIGGER "final";
UPDATE "ToolCall" SET "result" = left("result", -1) || ',"stopped":"' || known.stopped || '"}'
FROM (VALUES
  ('The user denied this call, so it did not run.', 'denied'),
  ('The request for approval expired unanswered,', 'expired'),
  ('The run was cancelled first. It did not run.', 'cancelled'),
  ('The run failed first. It did not run.', 'cancelled'),
  ('task_id: ________\\nstatus: cancelled', 'cancelled'),
  ('The run was cancelled first. It was interrupted', 'interrupted'),
  ('The run failed first. It was interrupted', 'interrupted'),
  ('The worker stopped while this call was running,', 'interrupted')
) known (opening, stopped)
WHERE "result" LIKE '{"text":"' || known.opening || '%","isError":true}';
ALTER TABLE "ToolCall" ENABLE TRIGGER "final";
