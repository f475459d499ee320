import { openDb } from "@/lib/db/client";
import { listen } from "@/lib/db/listen";
import { config } from "@/lib/host/config";
import { log } from "@/lib/host/log";
import { startRealtime } from "./realtime/server";
import { handleRpc } from "./rpc/handle-rpc";
import { createRuntime } from "./runtime";
import { startApprovalExpiry } from "./services/approval-expiry";
import { startHeartbeat } from "./services/heartbeat";
import { startRetention } from "./services/retention";
import { startRunner } from "./services/runner";
import { startScheduler } from "./services/scheduler";
import { startSender } from "./services/sender";

/** If the database is away, there is no handing over: the other workers take the runs as after a crash. */
const STOP_WITHIN_MS = 8000;

const db = openDb(config().databaseUrl);
const listener = await listen(config().databaseUrl);
const runtime = createRuntime(db, listener);
const realtime = await startRealtime({
  db,
  listener,
  onRequest: (request, response) => handleRpc(request, response, runtime),
});
// Before any claim: a run whose worker has no row counts as orphaned.
const heartbeat = await startHeartbeat(db, runtime.workerId, realtime.url);
const services = [
  startRunner(runtime),
  startScheduler(runtime),
  startApprovalExpiry(db, listener),
  startRetention(db, listener),
  startSender(db, listener),
];
log.info({ worker: runtime.workerId }, "worker started");

async function stop(): Promise<void> {
  await Promise.all(services.map((service) => service.stop()));
  await heartbeat.stop();
  await Promise.all([realtime.close(), runtime.mcp.stop(), listener.close()]);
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
