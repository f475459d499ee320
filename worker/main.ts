import { openDb } from "@/lib/db/client";
import { config } from "@/lib/host/config";
import { log } from "@/lib/host/log";
import { startWorker } from "./start";

/** If the database is away, there is no handing over: the other workers take the runs as after a crash. */
const STOP_WITHIN_MS = 8000;

const db = openDb(config().databaseUrl);
const worker = await startWorker(db);

async function stop(): Promise<void> {
  await worker.stop();
  await db.$disconnect();
}

let stopping = false;
for (const signal of ["SIGTERM", "SIGINT"]) {
  process.on(signal, () => {
    if (stopping) return;
    stopping = true;
    setTimeout(() => process.exit(1), STOP_WITHIN_MS);
    void stop()
      .catch((error: unknown) => log.warn({ err: error }, "the worker stopped without handing over"))
      .finally(() => process.exit(0));
  });
}
