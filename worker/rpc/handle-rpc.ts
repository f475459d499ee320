import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { asRefusal } from "@/lib/db/errors";
import { isRefusal } from "@/lib/domain/errors";
import { parseInput } from "@/lib/domain/input";
import { WORKER_CALLS, type WorkerCall, type WorkerInput, type WorkerReply } from "@/lib/domain/worker-calls";
import { log } from "@/lib/host/log";
import { HANDLERS, type RpcServices } from "./handlers";

function isCall(name: string): name is WorkerCall {
  return Object.hasOwn(WORKER_CALLS, name);
}

async function answer<Call extends WorkerCall>(
  call: Call,
  raw: unknown,
  services: RpcServices,
  signal: AbortSignal,
): Promise<WorkerReply<Call>> {
  try {
    const input = parseInput<unknown>(WORKER_CALLS[call], raw) as WorkerInput<Call>;
    return { answer: await HANDLERS[call](input, { ...services, signal }) };
  } catch (error) {
    const refusal = isRefusal(error) ? error : asRefusal(error);
    if (!refusal) throw error;
    return { refusal: { code: refusal.code, words: refusal.words, plain: refusal.plain, field: refusal.field } };
  }
}

/** Answers `POST /rpc/{call}` from a web. The inner server has already checked the token. */
export async function handleRpc(
  request: IncomingMessage,
  response: ServerResponse,
  services: RpcServices,
): Promise<void> {
  const call = request.url?.match(/^\/rpc\/(\w+)$/)?.[1] ?? "";
  if (request.method !== "POST" || !isCall(call)) return void response.writeHead(404).end();
  const hungUp = new AbortController();
  response.once("close", () => hungUp.abort());
  try {
    const reply = await answer(call, await json(request), services, hungUp.signal);
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  } catch (error) {
    if (hungUp.signal.aborted) return;
    log.error({ err: error, call }, "a call from the web failed");
    response.writeHead(500).end();
  }
}
