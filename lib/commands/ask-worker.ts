import type { Tx } from "@/lib/db/client";
import { liveWorkers } from "@/lib/db/workers";
import { Refusal } from "@/lib/domain/errors";
import { parseInput } from "@/lib/domain/input";
import { WORKER_CALLS, type WorkerAnswers, type WorkerCall, type WorkerReply } from "@/lib/domain/worker-calls";
import { config } from "@/lib/host/config";
import { log } from "@/lib/host/log";

/** Longer than any handler's own limit: a local model may first have to load. */
const TIMEOUT_MS = 150_000;

/** Asks the oldest worker that answers. One that has just died still looks alive for a few seconds. */
export async function askWorker<Call extends WorkerCall>(
  tx: Tx,
  call: Call,
  raw: unknown,
): Promise<WorkerAnswers[Call]> {
  const body = JSON.stringify(parseInput<unknown>(WORKER_CALLS[call], raw));
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  for (const worker of await liveWorkers(tx)) {
    const headers = { authorization: `Bearer ${config().token}`, "content-type": "application/json" };
    const response = await fetch(new URL(`/rpc/${call}`, worker.url), { method: "POST", headers, body, signal }).catch(
      (error: unknown) => log.warn({ err: error, worker: worker.id }, "a worker did not answer"),
    );
    if (!response) continue;
    if (!response.ok) {
      throw new Refusal("unavailable", {
        en: `The worker on ${worker.host} answered ${response.status}. See its log, and check that it has the same BELFRY_TOKEN.`,
        zh: `${worker.host} 上的工作进程返回了 ${response.status}。请查看其日志，并确认它使用相同的 BELFRY_TOKEN。`,
      });
    }
    const reply = (await response.json()) as WorkerReply<Call>;
    if ("answer" in reply) return reply.answer;
    throw new Refusal(reply.refusal.code, reply.refusal.words, reply.refusal.field);
  }
  throw new Refusal("unavailable", {
    en: "No worker is answering, and only a worker can do this. Start one with `belfry worker`.",
    zh: "没有可用的工作进程，而此操作只能由工作进程完成。请用 `belfry worker` 启动一个。",
  });
}
