import { setImmediate as nextTurn } from "node:timers/promises";
import type { App } from "./app";
import type { Answer, Latch, SeenRequest } from "./scripted-model";

const BYTES_PER_TOKEN = 4;
const TOKENS_PER_PIECE = 100;

interface Plan extends Pick<Answer, "breaks" | "calls"> {
  /** How long the reply would be without a limit. */
  tokens: number;
  ignoresLimit?: boolean;
  /** Waited for once all has streamed. */
  hold?: Latch;
}

/** A provider's own books. It streams a reply in pieces, and bills each piece that it sent before the client hung up. */
export class Billing {
  input = 0;
  output = 0;

  get tokens(): number {
    return this.input + this.output;
  }

  answer(request: SeenRequest, { tokens, ignoresLimit, hold, breaks, calls }: Plan): Answer {
    const input = Math.round(request.bytes / BYTES_PER_TOKEN);
    const output = ignoresLimit ? tokens : Math.min(tokens, request.body.max_tokens ?? Infinity);
    this.input += input;
    const text: Answer["text"] = [];
    for (let sent = 0; sent < output; sent += TOKENS_PER_PIECE) {
      const size = Math.min(TOKENS_PER_PIECE, output - sent);
      const bill = async (): Promise<void> => {
        if (request.state !== "open") return;
        this.output += size;
        // A server that ignores the limit must leave the client time to hang up, as a real one does.
        if (ignoresLimit) await nextTurn();
      };
      text.push("abc ".repeat(size), { wait: bill } as Latch);
    }
    const usage = { input, output };
    if (output < tokens) return { text, usage, finish: "length" };
    return { text: hold ? [...text, hold] : text, usage, breaks, calls };
  }
}

/** The sums of the ledger's closed calls. */
export async function ledger(app: App): Promise<{ tokens: number; usd: number }> {
  const { _sum: sum } = await app.db.modelCall.aggregate({
    where: { status: { not: "open" } },
    _sum: { inputTokens: true, outputTokens: true, costUsd: true },
  });
  return { tokens: (sum.inputTokens ?? 0) + (sum.outputTokens ?? 0), usd: sum.costUsd ?? 0 };
}

/** Waits until no run is live, skipping the waits between tries. */
export async function finishAll(app: App): Promise<void> {
  await app.until(async () => {
    const live = await app.db.run.findMany({ where: { finishedAt: null }, select: { reason: true } });
    if (live.length > 0 && live.every((run) => run.reason === "retry"))
      await app.db.run.updateMany({ where: { reason: "retry" }, data: { dueAt: app.db.clock.now() } });
    return live.length === 0;
  });
}
