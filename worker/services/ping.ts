import { unescape } from "node:querystring";
import type { Db } from "@/lib/db/client";
import { messageOf } from "@/lib/domain/errors";
import { config } from "@/lib/host/config";
import { log } from "@/lib/host/log";
import { getHealth } from "@/lib/queries/health";
import { type Service, startDueLoop } from "./due-loop";

const INTERVAL_MS = 60_000;
const TIMEOUT_MS = 10_000;

async function ping(address: string, stop: AbortSignal): Promise<void> {
  // `fetch` refuses an address with a password in it.
  const url = new URL(address);
  const login = Buffer.from(unescape(`${url.username}:${url.password}`)).toString("base64");
  const headers = url.username || url.password ? { authorization: `Basic ${login}` } : undefined;
  url.username = url.password = "";
  const response = await fetch(url, { headers, signal: AbortSignal.any([stop, AbortSignal.timeout(TIMEOUT_MS)]) });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
}

/** Fetches BELFRY_PING_URL every minute while Belfry is healthy, so that an outside monitor notices when it isn't. */
export function startPing(db: Db): Service {
  const { pingUrl } = config();
  const stopping = new AbortController();
  let dueAt = 0;
  let failing = false;

  const loop = startDueLoop(db.clock, "ping", async () => {
    if (!pingUrl) return null;
    const now = db.clock.now().getTime();
    // A time further off than the interval is from before the clock was set back.
    if (now < dueAt && dueAt - now <= INTERVAL_MS) return new Date(dueAt);
    dueAt = now + INTERVAL_MS;
    if (!(await getHealth(db)).ok) return new Date(dueAt);
    try {
      await ping(pingUrl, stopping.signal);
      failing = false;
    } catch (error) {
      // Without the address, since whoever knows it can report Belfry as healthy.
      if (!failing && !stopping.signal.aborted)
        log.warn({ cause: messageOf(error) }, "BELFRY_PING_URL could not be fetched");
      failing = true;
    }
    return new Date(dueAt);
  });

  return {
    stop() {
      stopping.abort();
      return loop.stop();
    },
  };
}
