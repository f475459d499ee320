ALTER TABLE "Schedule" ADD COLUMN "snoozedCardId" TEXT;

CREATE UNIQUE INDEX "Schedule_snooze" ON "Schedule" ("snoozedCardId")
  WHERE "snoozedCardId" IS NOT NULL AND "endedAt" IS NULL;

-- A card shows when its snooze is due, so it changes when that is set, moved, paused, fired or deleted.
CREATE FUNCTION hint_snoozed_card() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('belfry', 'card_changed:' || NEW."snoozedCardId");
  RETURN NULL;
END $$;

CREATE TRIGGER "hint_card" AFTER INSERT OR UPDATE ON "Schedule" FOR EACH ROW
  WHEN (NEW."snoozedCardId" IS NOT NULL) EXECUTE FUNCTION hint_snoozed_card();
