import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { note } from "../terminal";

const POLL_MS = 50;
const PATIENCE_MS = 60_000;

/** Through node:http, since fetch would add its own stack and WebAssembly to the launcher for good. */
function healthy(url: string, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    get(`${url}/api/health`, { agent: false, signal }, (response) => resolve(response.resume().statusCode === 200)).on(
      "error",
      () => resolve(false),
    );
  });
}

/** False if the launcher is stopped first. */
export async function becomesHealthy(url: string, stopping: AbortSignal): Promise<boolean> {
  let pauseMs = POLL_MS;
  const slow = setTimeout(() => {
    pauseMs = 2000;
    note(
      "Belfry isn't healthy yet. `belfry doctor` may say why.",
      "Belfry 尚未就绪。可运行 `belfry doctor` 查看原因。",
    );
  }, PATIENCE_MS);
  while (!stopping.aborted && !(await healthy(url, stopping))) await sleep(pauseMs);
  clearTimeout(slow);
  return !stopping.aborted;
}
