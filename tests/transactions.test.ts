import { transaction } from "@/lib/db/client";
import { expect, test } from "./support/fixtures";

test("a transaction that Postgres ends because this process stalled is run again, and commits once", async ({
  app,
}) => {
  let attempts = 0;
  await transaction(app.db, async (tx) => {
    await tx.seenRequest.create({ data: { key: `attempt ${++attempts}`, fingerprint: "", response: "" } });
    if (attempts > 1) return;
    // What Postgres raises after a stall, without the wait.
    await tx.$executeRaw`DO $$ BEGIN RAISE idle_in_transaction_session_timeout; END $$`;
  });
  expect(await app.db.seenRequest.findMany()).toMatchObject([{ key: "attempt 2" }]);
});
