import { readFileSync } from "node:fs";
import { query } from "@/tests/support/cluster";
import { compare, figure, median, note } from "./report";
import type { Rig } from "./rig";
import { cpuPerStep, lateness } from "./speed";
import { belfryAt, chatTurn } from "./subject";

const READS = ["/tasks", "/tasks?status=failed", "/tasks/counts", "/schedules", "/notifications", "/insights?days=30"];

export async function scale({ instance, model }: Rig): Promise<void> {
  await instance.start();
  const { api, databaseUrl } = instance;
  const belfry = await belfryAt(api);

  /** Adds the schedules numbered `from` to `to`, with ten finished tasks each. */
  async function store(from: number, to: number): Promise<void> {
    const sql = readFileSync(new URL("history.sql", import.meta.url), "utf8");
    await query(databaseUrl, sql.replaceAll(":from", String(from)).replaceAll(":to", String(to)));
    await query(databaseUrl, "VACUUM ANALYZE");
    await query(databaseUrl, "CHECKPOINT");
  }

  async function readTime(pathFor: (round: number) => string): Promise<number> {
    const times: number[] = [];
    for (let round = 0; round < 100; round++) {
      const from = performance.now();
      await api.get(pathFor(round));
      times.push(performance.now() - from);
    }
    // The first half warms up.
    return median(times.slice(50));
  }

  let turns = 0;
  /** Each message is searched for the names of schedules. */
  async function chatTime(): Promise<number> {
    const times: number[] = [];
    while (times.length < 30) {
      times.push(await chatTurn(api, model, `turn ${++turns}`));
      await belfry.idle();
    }
    return median(times);
  }

  async function measure(): Promise<Map<string, number>> {
    const times = new Map<string, number>();
    for (const path of READS) times.set(`GET ${path}`, await readTime(() => path));
    // A new period each time, so that no ranking is kept.
    times.set(
      "GET /insights, ranking the schedules anew",
      await readTime((round) => `/insights?days=${29 + (round % 2)}`),
    );
    return times.set("Due time to model request", median(await lateness(belfry, model, 30)));
  }

  await cpuPerStep(belfry, model, 50);
  await store(1, 1000);
  // Otherwise the larger size would meet a warmer web, and look better than it is.
  await measure();
  const tenth = await measure();
  const chatAtTenth = await chatTime();
  await store(1001, 10_000);
  for (const [name, time] of await measure()) compare(name, time, tenth.get(name) ?? NaN, 1.5, "at a tenth");
  note("A chat turn to the model", `${figure(await chatTime(), " ms")}, at a tenth ${figure(chatAtTenth, " ms")}`);
}
