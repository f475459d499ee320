import { vi } from "vitest";
import { dayOf } from "@/lib/domain/day";
import { config } from "@/lib/host/config";
import { getInsights } from "@/lib/queries/insights";
import { expect, test } from "./support/fixtures";

test("the top schedules' figures are always current, and a newcomer joins a full list within a minute", async ({
  app,
}) => {
  app.waived = ["the tally equals the runs' sums"];
  const day = dayOf(new Date(), config().tz);
  async function spend(key: string, costUsd: number) {
    const id = { day, dimension: "schedule", key };
    await app.db.tally.deleteMany({ where: id });
    await app.db.tally.create({ data: { ...id, costUsd, inputTokens: 1 } });
  }
  const dearest = async () => (await getInsights(app.db, { days: 3 })).schedules[0];

  for (let at = 1; at <= 20; at++) {
    await spend(`old ${at}`, at);
    expect(await dearest()).toMatchObject({ id: `old ${at}` });
  }
  await spend("old 1", 50);
  expect(await dearest()).toMatchObject({ id: "old 1", priced_usd: 50 });

  await spend("new", 99);
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  const later = await dearest().finally(() => clock.mockRestore());
  expect(later).toMatchObject({ id: "new", priced_usd: 99 });
});
