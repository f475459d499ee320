import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@/lib/domain/wire/page";
import type { Api } from "@/tests/support/api";
import type { Work } from "./model";

/** What is measured: Belfry, or the bare stack. */
export interface Subject {
  /** Its worker. */
  pid: number;
  /** Has each of `works` start at `dueAt`. */
  plan(dueAt: number, works: Work[]): Promise<void>;
  idle(): Promise<void>;
}

export async function belfryAt(api: Api): Promise<Subject> {
  const { items } = await api.get<Page<{ pid: number }>>("/workers");
  return {
    pid: items[0]?.pid ?? 0,
    async plan(dueAt, works) {
      const at = new Date(dueAt).toISOString();
      for (const work of works) await api.post("/schedules", { name: work.tag, message: JSON.stringify(work), at });
    },
    async idle() {
      while ((await api.get<Page<unknown>>("/tasks?live=true&limit=1")).items.length > 0) await sleep(200);
    },
  };
}

let batches = 0;

/** Plans `count` alike for one instant, far enough ahead that planning is over by then. */
export async function planBatch(
  subject: Subject,
  count: number,
  work: Omit<Work, "tag"> = {},
): Promise<{ tag: string; dueAt: number }> {
  const tag = `batch ${++batches}`;
  const dueAt = Date.now() + 500 + count * 40;
  await subject.plan(
    dueAt,
    Array.from({ length: count }, () => ({ ...work, tag })),
  );
  return { tag, dueAt };
}
