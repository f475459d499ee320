import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { migrate } from "@/cli/migrate";
import { bundleOptions } from "@/scripts/build.js";
import { ROOT } from "@/scripts/stamp.js";
import { query } from "@/tests/support/cluster";
import type { Instance } from "@/tests/support/instance";
import type { Model, Shape } from "./model";
import type { Subject } from "./subject";

export interface Order {
  dueAt: number;
  prompts: string[];
}

/** The bare stack: bundled as the worker is, on the same Postgres, and sending the prompt that Belfry sent. */
export async function startBaseline(
  instance: Instance,
  model: Model,
  shape: Shape,
): Promise<Subject & { stop(): Promise<unknown> }> {
  const outdir = join(ROOT, ".cache/baseline");
  // The queue finds its own files by path, so it stays out of the bundle.
  const options = bundleOptions("worker");
  const external = [...(options.external ?? []), "graphile-worker"];
  await build({ ...options, external, outdir, entryPoints: { baseline: "bench/baseline-worker.ts" } });

  await query(instance.databaseUrl, "CREATE DATABASE baseline");
  const url = Object.assign(new URL(instance.databaseUrl), { pathname: "/baseline" }).href;
  await migrate(url);
  const env = {
    ...process.env,
    ...model.env,
    DATABASE_URL: url,
    BELFRY_WORKSPACE: instance.workspace,
    SHAPE: JSON.stringify(shape),
  };
  const child = fork(join(outdir, "baseline.js"), { env, execArgv: [] });
  await once(child, "message");

  return {
    pid: child.pid ?? 0,
    async plan(dueAt, works) {
      child.send({ dueAt, prompts: works.map((work) => JSON.stringify(work)) } satisfies Order);
    },
    async idle() {
      while ((await query(url, "SELECT FROM graphile_worker.jobs LIMIT 1")).length > 0) await sleep(100);
    },
    stop() {
      child.disconnect();
      return once(child, "exit");
    },
  };
}
