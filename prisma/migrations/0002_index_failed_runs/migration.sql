-- A page of failed tasks passes over many that succeeded. This small index answers for each, without the table.
CREATE INDEX "Run_unsuccessful_by_id" ON "Run" ("id") INCLUDE ("status", "reason") WHERE "status" IN ('failed', 'cancelled');
