import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { type Environment, resetConfig } from "@/lib/host/config";
import { withConnection } from "../connect";
import { reachableDatabase } from "../home";
import { lockHome } from "../home-lock";
import { refuseTransactionPooler } from "../pooler";
import { startPrivatePostgres } from "../postgres";
import { birthOf } from "../processes";
import { settleRestore } from "./workspace-swap";

/** With `alone`, nothing else may run on the data folder meanwhile. A stopped private database is run for the while. */
export async function withDatabase<T>(
  environment: Environment,
  { alone }: { alone: boolean },
  work: (client: pg.Client) => Promise<T>,
): Promise<T> {
  const { home, databaseUrl } = environment;
  const connectTo = async (url: string): Promise<T> => {
    await settleRestore(home, url);
    return withConnection(url, work);
  };
  if (databaseUrl) await refuseTransactionPooler(databaseUrl);
  const running = reachableDatabase(environment);
  if (running && !alone) return connectTo(running);
  const lock = await lockHome(home, null);
  try {
    if (databaseUrl) return await connectTo(databaseUrl);
    const postgres = await startPrivatePostgres(home);
    return await connectTo(postgres.url).finally(() => postgres.stop());
  } finally {
    lock.release();
  }
}

/** Inside the data folder: it is private, has room where /tmp may be memory, and lets a workspace be moved into place. */
export async function withScratch<T>(home: string, work: (folder: string) => Promise<T>): Promise<T> {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(home)) {
    const pid = Number(/^scratch-(\d+)$/.exec(name)?.[1]);
    if (pid && (pid === process.pid || birthOf(pid) === null)) rmSync(join(home, name), { recursive: true });
  }
  const folder = join(home, `scratch-${process.pid}`);
  mkdirSync(folder, { mode: 0o700 });
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** lib/host/secrets reads its key from the process's variables. */
export function adoptSecret(secret: string): void {
  process.env.BELFRY_SECRET = secret;
  resetConfig();
}
