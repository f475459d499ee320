import { afterEach, expect, test, vi } from "vitest";
import { latch } from "@/tests/support/latch";

afterEach(() => void vi.useRealTimers());

test("tasks query six at a time, one at a time around a chat's query, and never hold a chat up", async () => {
  vi.useFakeTimers();
  const { forChat, forTask } = await import("./db-priority");
  const [early, late] = [latch(), latch()];
  let running = 0;
  const queries = Array.from({ length: 20 }, (_, at) =>
    forTask(async () => {
      running += 1;
      await (at < 6 ? early : late).wait();
      running -= 1;
      return at;
    }),
  );
  const runningAfter = (ms: number) => vi.advanceTimersByTimeAsync(ms).then(() => running);
  expect(await runningAfter(1000)).toBe(6);

  await expect(forChat(() => Promise.reject(new Error("Refused")))).rejects.toThrow("Refused");
  early.open();
  expect(await runningAfter(99)).toBe(1);
  expect(await forChat(() => Promise.resolve("Read"))).toBe("Read");
  expect(await runningAfter(99)).toBe(1);
  expect(await runningAfter(1)).toBe(6);

  late.open();
  expect(await Promise.all(queries)).toEqual([...queries.keys()]);
});
