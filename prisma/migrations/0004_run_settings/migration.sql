-- A run that is live during the upgrade gets both at its next step.
ALTER TABLE "Run" ADD "folder" TEXT, ADD "model" TEXT;
