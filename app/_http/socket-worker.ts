import { isOutage } from "@/lib/db/errors";
import { liveWorkers } from "@/lib/db/workers";
import { messageOf } from "@/lib/domain/errors";
import { log } from "@/lib/host/log";
import { db } from "./db";

const KEEP_MS = 500;
const ANSWER_MS = 2000;

let chosen: string | null = null;
let choosing: Promise<void> | null = null;
let chosenAt = 0;

async function answers(url: string): Promise<boolean> {
  try {
    await fetch(url, { method: "HEAD", signal: AbortSignal.timeout(ANSWER_MS) });
    return true;
  } catch (error) {
    log.debug({ url, cause: messageOf(error) }, "a worker did not answer");
    return false;
  }
}

/** While the database is away, the last choice is still the best guess. */
async function candidates(): Promise<string[]> {
  try {
    return (await liveWorkers(db())).map((worker) => worker.url);
  } catch (error) {
    if (!isOutage(error)) throw error;
    return chosen ? [chosen] : [];
  }
}

async function choose(): Promise<void> {
  let found: string | null = null;
  for (const url of await candidates()) {
    if (found === null && (await answers(url))) found = url;
  }
  chosen = found;
  chosenAt = found ? Date.now() : 0;
}

/**
 * The address of the oldest worker that answers. Every web picks the same one, which is all the stickiness that
 * long polling needs. It is asked, because a worker that has just died looks alive for a few seconds more.
 */
export async function socketWorker(): Promise<string | null> {
  if (Date.now() - chosenAt > KEEP_MS) await (choosing ??= choose().finally(() => (choosing = null)));
  return chosen;
}
