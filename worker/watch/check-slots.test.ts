import { expect, test } from "vitest";
import { LIMITS } from "@/lib/domain/limits";
import { TestClock } from "@/tests/support/clock";
import { latch } from "@/tests/support/latch";
import { createCheckSlots } from "./check-slots";

test("watches that were slow delay only each other, however many they are, until a check is quick again", async () => {
  const clock = new TestClock();
  const inSlot = createCheckSlots(clock);
  const ids = Array.from({ length: 2 * LIMITS.watchChecksAtOnce }, (_, at) => `slow ${at}`);
  for (const id of [...ids, "mended"]) await inSlot(id, async () => clock.advance(30_000));
  await inSlot("mended", async () => {});

  const hang = latch();
  let started = 0;
  const hanging = ids.map((id) => inSlot(id, () => (started++, hang.wait())));
  await hang.reached(LIMITS.slowWatchChecksAtOnce);
  expect(await Promise.all(["healthy", "mended"].map((id) => inSlot(id, async () => id)))).toEqual([
    "healthy",
    "mended",
  ]);
  expect(started).toBe(LIMITS.slowWatchChecksAtOnce);
  hang.open();
  await Promise.all(hanging);
});
