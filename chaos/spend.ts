import { Billing } from "@/tests/support/billing";
import type { ProcessApp } from "@/tests/support/process-app";
import type { Reply, SeenRequest } from "@/tests/support/scripted-model";

/** The prompt of the tasks whose every reply is cut after thousands of tokens. Only their budget ends them. */
export const SPENDER = "spender";
const SPENDERS = 3;
const BUDGET = 30_000;
const CUT_AFTER_TOKENS = 8000;

/** The provider's own books, to hold the ledger against. */
export class Books {
  /** Requests that got a stream. An HTTP error costs nothing. */
  streams = 0;
  unlimited = 0;
  #spenders = new Map<string, Billing>();

  cutStream(request: SeenRequest): Reply {
    const bill = this.#spenders.get(request.prompt) ?? new Billing();
    this.#spenders.set(request.prompt, bill);
    return bill.answer(request, { tokens: CUT_AFTER_TOKENS, breaks: "cut" });
  }

  note(request: SeenRequest, reply: Reply): Reply {
    if (!request.body.max_tokens) this.unlimited += 1;
    if (typeof reply === "string" || !("status" in reply)) this.streams += 1;
    return reply;
  }

  async judge(app: ProcessApp): Promise<string[]> {
    const problems = [];
    const counted = await app.db.modelCall.count({ where: { inputTokens: { gt: 0 } } });
    // A call that was lost before the provider answered is counted too, since nobody can know.
    const unsure = await app.db.modelCall.count({ where: { inputTokens: { gt: 0 }, estimated: true } });
    console.log(`Ledger: ${counted} calls, ${unsure} of them estimated, for ${this.streams} streams`);
    if (counted < this.streams || counted - unsure > this.streams)
      problems.push(`wrong ledger: ${counted} calls for ${this.streams} streams`);
    if (this.unlimited > 0) problems.push(`overspent: ${this.unlimited} requests had no output limit`);

    if (this.#spenders.size !== SPENDERS) problems.push(`lost: only ${this.#spenders.size} spenders reached the model`);
    for (const [prompt, { tokens }] of this.#spenders) {
      const run = await app.db.run.findFirstOrThrow({ where: { thread: { prompt } } });
      const recorded = run.inputTokens + run.outputTokens;
      // This model sends a reply in one burst, so a worker that is killed or frozen may have stored none of it.
      const lost = await app.db.modelCall.count({ where: { runId: run.id, status: "lost" } });
      const knowable = tokens - lost * CUT_AFTER_TOKENS;
      console.log(`Spend: ${prompt} was billed ${tokens} of ${BUDGET} tokens; ${recorded} counted, ${lost} calls lost`);
      if (Math.max(knowable, recorded) >= BUDGET * 1.1)
        problems.push(`overspent: ${prompt} was billed ${tokens} tokens, and ${recorded} are counted`);
      if (recorded < knowable * 0.9) problems.push(`wrong ledger: ${prompt} has ${recorded} of ${tokens} tokens`);
    }
    return problems;
  }
}

export async function startSpenders(app: ProcessApp): Promise<void> {
  for (let at = 0; at < SPENDERS; at++) await app.task(`${SPENDER} ${at}`, { token_budget: BUDGET });
}
