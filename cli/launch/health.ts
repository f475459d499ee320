import { get } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { note } from "../terminal";
import type { Mode } from "./children";

const POLL_MS = 50;
const PATIENCE_MS = 60_000;

/** Through node:http, since fetch would add its own stack and WebAssembly to the launcher for good. */
function askHealth(url: string, signal: AbortSignal): Promise<string | undefined> {
  return new Promise((resolve) => {
    const request = get(`${url}/api/health`, { agent: false, signal });
    request.on("response", (response) => text(response).then(resolve, () => resolve(undefined)));
    request.on("error", () => resolve(undefined));
  });
}

/** False if the launcher is stopped first. In development any answer will do: the page shows a build error best. */
export async function becomesReady(url: string, mode: Mode, stopping: AbortSignal): Promise<boolean> {
  let pauseMs = POLL_MS;
  const slow = setTimeout(() => {
    pauseMs = 2000;
    note("start.notHealthy");
  }, PATIENCE_MS);
  while (!stopping.aborted) {
    const answer = await askHealth(url, stopping);
    // A live worker is enough: with a full disk, the owner needs the sign-in link all the more.
    if (answer !== undefined && (mode === "development" || /"workers":[1-9]/.test(answer))) break;
    await sleep(pauseMs);
  }
  clearTimeout(slow);
  return !stopping.aborted;
}
