import type { LanguageModelUsage, ToolSet } from "ai";
import { estimateTokens } from "@/lib/domain/text";
import { callsOf, type Part, textOf, type TokenUsage } from "@/lib/domain/transcript";
import { explainError, explainCause, checkKeyCharacters } from "./explain-error";
import { costOf } from "./price";
import { readThrownError, readHttpError } from "./provider-error";
import { languageModel } from "./providers";
import { readReply, type Streamed } from "./read-reply";
import { CACHE_BREAKPOINT, toMessages, wireName } from "./to-messages";
import type { ModelFault, ModelReply, ModelRequest, ToolSpec } from "./types";
import { type WatchedFetch, watchFetch } from "./watched-fetch";

// The SDK would print to the console, around our log, about every setting that a model ignores.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** Finish reasons of compatible servers that mean the reply was abandoned. Others, such as `eos`, mean it is whole. */
const ABANDONED = /error|abort|cancel|timeout|insufficient/i;

/** Makes one attempt. Whatever goes wrong is returned as a fault; only an abort is thrown. */
export async function callModel(request: ModelRequest): Promise<ModelReply | ModelFault> {
  request.signal.throwIfAborted();
  const badKey = checkKeyCharacters(request.target);
  if (badKey) return badKey;

  const watch = watchFetch(request.silenceMs, request.signal);
  try {
    const streamed = await stream(request, watch);
    request.signal.throwIfAborted();
    const outcome = outcomeOf(request, streamed, watch);
    return outcome.ok ? outcome : { ...outcome, partial: textOf(streamed.parts) };
  } finally {
    watch.close();
  }
}

async function stream(request: ModelRequest, watch: WatchedFetch): Promise<Streamed> {
  const { target, system } = request;
  const [{ streamText, jsonSchema }, model] = await Promise.all([import("ai"), languageModel(target)]);
  const tools: ToolSet = Object.create(null);
  for (const { name, description, parameters } of declaredTools(request)) {
    // OpenAI's default is strict, which makes the model fill in every optional argument.
    const strict = target.provider === "openai" ? false : undefined;
    tools[name] = { description, inputSchema: jsonSchema(parameters), strict };
  }
  const messages = toMessages(request.turns, target);
  const { fullStream } = streamText({
    model,
    system: system ? { role: "system", content: system, providerOptions: CACHE_BREAKPOINT } : undefined,
    // Given as `messages`, the whole transcript would be validated against a schema at every step.
    prompt: "",
    prepareStep: () => ({ messages }),
    tools,
    toolChoice: request.toolsOff || request.tools.length === 0 ? "none" : "auto",
    temperature: request.temperature,
    maxOutputTokens: request.maxOutputTokens,
    providerOptions: target.provider === "openai" ? { openai: { store: false } } : undefined,
    maxRetries: 0,
    abortSignal: watch.signal,
    // The same error arrives in the stream, where `readReply` takes it.
    onError: () => undefined,
  });
  return readReply(fullStream, request);
}

/**
 * With tools off, the big providers still get them, so that the cache holds and the calls in the history stay valid.
 * Local servers may ignore `tool_choice`, so they get none.
 */
function declaredTools({ target, tools, toolsOff, turns }: ModelRequest): ToolSpec[] {
  if (target.provider === "compatible") return toolsOff ? [] : tools;
  if (tools.length > 0) return tools;
  const called = new Set(turns.flatMap((turn) => callsOf(turn.parts).map((call) => wireName(call.tool))));
  return [...called].map((name) => ({ name, description: "Not available now.", parameters: { type: "object" } }));
}

function outcomeOf(request: ModelRequest, { parts, end }: Streamed, watch: WatchedFetch): ModelReply | ModelFault {
  const { target } = request;
  if (watch.wentSilent()) return explainCause(target, "silent", `${request.silenceMs / 1000} s`);
  const thrown = "error" in end ? readThrownError(end.error) : null;
  if (thrown?.status) return explainError(target, thrown);
  if (/^\s*[<{[]/.test(watch.opening())) {
    const instead = readHttpError(200, watch.opening(), {});
    return instead.status ? explainError(target, instead) : explainCause(target, "not_a_model", instead.message);
  }
  if ("error" in end) return explainError(target, readThrownError(end.error));

  const { reason, raw } = end;
  if (raw === "model_context_window_exceeded") return explainCause(target, "too_long", raw);
  const whole = target.provider === "compatible" && raw !== undefined && !ABANDONED.test(raw);
  if (reason === "error" || (reason === "other" && !whole)) return explainCause(target, "cut", raw);
  const finish = reason === "length" ? "length" : reason === "content-filter" ? "refused" : "stop";
  return { ok: true, parts, usage: usageOf(request, parts, end.usage), finish };
}

/** A budget must hold against a server that reports nothing, or zeros. */
function usageOf(request: ModelRequest, parts: Part[], reported: LanguageModelUsage): TokenUsage {
  const { target, price, system, tools, turns } = request;
  const inputTokens = count(reported.inputTokens) || estimateTokens(JSON.stringify([system, tools, turns]));
  const outputTokens = count(reported.outputTokens) || estimateTokens(parts.map(generatedText).join(""));
  const cachedTokens = Math.min(count(reported.inputTokenDetails.cacheReadTokens), inputTokens);
  const cacheWriteTokens = count(reported.inputTokenDetails.cacheWriteTokens);
  const counts = { inputTokens, outputTokens, cachedTokens };
  return { ...counts, costUsd: costOf(target, price, { ...counts, cacheWriteTokens }) };
}

function generatedText(part: Part): string {
  return part.type === "call" ? part.tool + JSON.stringify(part.input) : part.text;
}

/** No real call reaches the cap, which keeps a nonsensical report inside an integer column. */
function count(tokens: number | undefined): number {
  return Math.min(Math.max(Math.round(tokens ?? 0), 0), 100_000_000);
}
