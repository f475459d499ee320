CREATE DOMAIN "Scope" AS text;

CREATE TABLE "Token" (
  "id" TEXT PRIMARY KEY,
  "name" TEXT NOT NULL,
  "scope" "Scope" NOT NULL,
  "hash" TEXT NOT NULL,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "expiresAt" TIMESTAMPTZ(3),
  "lastUsedAt" TIMESTAMPTZ(3)
);
CALL set_enum('Scope', 'read', 'run', 'admin');
CREATE UNIQUE INDEX "Token_name_key" ON "Token" ("name");
CREATE UNIQUE INDEX "Token_hash_key" ON "Token" ("hash");

CREATE TABLE "Session" (
  "id" TEXT PRIMARY KEY,
  "hash" TEXT NOT NULL,
  "issuer" TEXT NOT NULL,
  "tokenId" TEXT REFERENCES "Token" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
  "userAgent" TEXT NOT NULL,
  "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "expiresAt" TIMESTAMPTZ(3) NOT NULL,
  "lastUsedAt" TIMESTAMPTZ(3)
);
CREATE UNIQUE INDEX "Session_hash_key" ON "Session" ("hash");

CREATE TRIGGER "hint" AFTER INSERT OR DELETE ON "Token" FOR EACH ROW EXECUTE FUNCTION hint('settings');
CREATE TRIGGER "hint" AFTER INSERT OR DELETE ON "Session" FOR EACH ROW EXECUTE FUNCTION hint('settings');

ALTER TABLE "Thread" ADD COLUMN "restricted" BOOLEAN NOT NULL DEFAULT false;

-- "secret" already holds each MCP server whole. Keep only names and switches in the clear.
-- jsonb refuses an escaped NUL or half a surrogate pair, so such escapes become spaces first.
UPDATE "Setting" SET "value" = (
  SELECT COALESCE(jsonb_object_agg(server.key, jsonb_strip_nulls(jsonb_build_object(
    'command', repeat(U&'\2022', 8), 'args', '[]'::jsonb, 'env', '{}'::jsonb,
    'trusted', server.value -> 'trusted', 'disabled', server.value -> 'disabled'
  ))), '{}')::text
  FROM jsonb_each(regexp_replace("Setting"."value", '\\u[0-9a-f]{4}', '\\u0020', 'g')::jsonb) AS server
)
WHERE "key" = 'mcpServers' AND "secret" IS NOT NULL;
