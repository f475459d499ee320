import { setTimeout as sleep } from "node:timers/promises";
import { liveServer } from "@/cli/postgres/cluster";
import { query } from "@/tests/support/cluster";
import { cpuMs, treeOf } from "./processes";
import { figure, note } from "./report";
import type { Rig } from "./rig";
import { belfryAt, planBatch } from "./subject";

const TASKS = 300;
const STEPS = 5;

/** With a model that answers at once, so that only Belfry and Postgres set the pace. */
export async function throughput({ instance, model }: Rig): Promise<void> {
  await instance.start();
  const belfry = await belfryAt(instance.api);
  const postgresMs = (): number => cpuMs(treeOf(liveServer(instance.home)?.pid ?? 0));
  const walBytes = async (): Promise<number> =>
    (await query<{ bytes: number }>(instance.databaseUrl, "SELECT (pg_current_wal_lsn() - '0/0')::float8 AS bytes"))[0]
      ?.bytes ?? NaN;

  async function measure(tasks: number): Promise<string> {
    const { tag, dueAt } = await planBatch(belfry, tasks, { steps: STEPS });
    await sleep(dueAt - Date.now() - 100);
    const [cpuBefore, walBefore] = [postgresMs(), await walBytes()];
    const steps = tasks * STEPS;
    const last = Math.max(...(await model.arrivals(tag, steps)).map(({ at }) => at));
    await belfry.idle();
    const cpu = figure((postgresMs() - cpuBefore) / steps, " ms");
    const wal = figure(((await walBytes()) - walBefore) / steps / 1000, " kB");
    return `${figure((1000 * steps) / (last - dueAt), " steps/s")}; Postgres takes ${cpu} of CPU and ${wal} of WAL a step`;
  }

  await measure(100);
  note("One worker", await measure(TASKS));
  instance.run(["worker"]);
  while ((await instance.api.all("/workers")).length < 2) await sleep(100);
  await measure(100);
  note("Two workers", await measure(TASKS));
}
