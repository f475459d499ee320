import { QueryObserver } from "@tanstack/react-query";
import { expect, test } from "vitest";
import { queryClient, reread } from "./query-client";

test("a burst of changes during the first read costs one more read, which sees them all", async () => {
  let stored = 0;
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  const reads: number[] = [];
  async function queryFn() {
    const seen = stored;
    reads.push(seen);
    await held;
    return seen;
  }
  const unsubscribe = new QueryObserver(queryClient, { queryKey: ["count"], queryFn }).subscribe(() => {});

  const burst = Array.from({ length: 50 }, () => {
    stored += 1;
    return reread();
  });
  release();
  await Promise.all(burst);

  expect(reads).toEqual([0, 50]);
  expect(queryClient.getQueryData(["count"])).toBe(50);
  unsubscribe();
});
