import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Latch } from "./latch";
import type { SeenRequest } from "./model-request";

export interface ScriptedCall {
  tool: string;
  /** A string is sent as it is, so that it can be broken JSON. */
  input: object | string;
}

export interface Answer {
  reasoning?: string;
  /** The stream pauses at each latch in the list. */
  text?: string | (string | Latch)[];
  calls?: ScriptedCall[];
  /** 100 in and 20 out unless given; null reports none. */
  usage?: { input: number; output: number; cached?: number } | null;
  finish?: "length" | "content_filter";
  /** Streams a few characters at a time, this far apart. */
  paceMs?: number;
  /** Instead of finishing: drop the connection, close it cleanly, or leave it open for ever. */
  breaks?: "cut" | "closed" | "silent";
}

export interface HttpFault {
  status: number;
  message?: string;
  code?: string;
  headers?: Record<string, string>;
}

/** A string is a text answer. */
export type Reply = string | Answer | HttpFault;

export function call(tool: string, input: object | string = {}): Answer {
  return { calls: [{ tool, input }] };
}

/** Several calls in one step. */
export function together(...answers: Answer[]): Answer {
  return { calls: answers.flatMap((answer) => answer.calls ?? []) };
}

/** Worded as OpenAI words them. */
export const FAULTS = {
  cut: { text: "I was about to", breaks: "cut" },
  closed: { text: "I was about to", breaks: "closed" },
  silent: { breaks: "silent" },
  empty: { text: "" },
  serverError: { status: 500, message: "The server had an error while processing your request." },
  overloaded: { status: 503, message: "The engine is currently overloaded, please try again later." },
  badKey: { status: 401, code: "invalid_api_key", message: "Incorrect API key provided." },
  quota: { status: 429, code: "insufficient_quota", message: "You exceeded your current quota." },
  tooLong: {
    status: 400,
    code: "context_length_exceeded",
    message: "This model's maximum context length is 8192 tokens. However, your messages resulted in 9000 tokens.",
  },
} satisfies Record<string, Reply>;

export function rateLimit(retryAfterSeconds: number): HttpFault {
  return {
    status: 429,
    code: "rate_limit_exceeded",
    message: "Rate limit reached for requests.",
    headers: { "retry-after": String(retryAfterSeconds) },
  };
}

export async function sendReply(response: ServerResponse, request: SeenRequest, reply: Reply): Promise<void> {
  if (typeof reply === "string") return stream(response, request, { text: reply });
  if (!("status" in reply)) return stream(response, request, reply);
  const error = { message: reply.message ?? `Scripted ${reply.status}`, type: reply.code, code: reply.code };
  response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
  response.end(JSON.stringify({ error }));
}

async function stream(response: ServerResponse, request: SeenRequest, answer: Answer): Promise<void> {
  const head = { id: `chatcmpl-${randomUUID()}`, object: "chat.completion.chunk", created: 0, model: request.model };
  const send = (chunk: object): boolean => response.write(`data: ${JSON.stringify({ ...head, ...chunk })}\n\n`);
  const delta = (change: object, finish: string | null = null): boolean =>
    send({ choices: [{ index: 0, delta: change, finish_reason: finish }] });
  const say = async (key: string, text: string): Promise<void> => {
    for (const piece of text.match(answer.paceMs ? /.{1,6}/gsu : /.+/gs) ?? []) {
      if (response.destroyed) return;
      delta({ [key]: piece });
      if (answer.paceMs) await sleep(answer.paceMs);
    }
  };

  response.writeHead(200, { "content-type": "text/event-stream" });
  delta({ role: "assistant" });
  await say("reasoning_content", answer.reasoning ?? "");
  for (const piece of [answer.text ?? []].flat())
    await (typeof piece === "string" ? say("content", piece) : piece.wait());
  for (const [index, { tool, input }] of (answer.calls ?? []).entries()) {
    const called = { name: tool, arguments: typeof input === "string" ? input : JSON.stringify(input) };
    delta({ tool_calls: [{ index, id: `call_${randomUUID().slice(0, 18)}`, type: "function", function: called }] });
  }

  if (answer.breaks === "silent") return;
  if (answer.breaks === "cut") return void response.write(": cut\n\n", () => response.destroy());
  if (answer.breaks === "closed") return void response.end();
  delta({}, answer.finish ?? (answer.calls?.length ? "tool_calls" : "stop"));
  if (answer.usage !== null) {
    const { input, output, cached = 0 } = answer.usage ?? { input: 100, output: 20 };
    const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
    send({ choices: [], usage: { ...usage, prompt_tokens_details: { cached_tokens: cached } } });
  }
  response.end("data: [DONE]\n\n");
}
