import type { ModelCallRow, Prisma } from "@/lib/db/client";
import { BrokenCall } from "@/lib/domain/wire/thread";

/** Includes with a run the calls that were paid for and left no message. */
export const WITH_BROKEN_CALLS = {
  modelCalls: {
    where: { status: { in: BrokenCall.shape.status.options }, inputTokens: { gt: 0 } },
    orderBy: { startedAt: "asc" },
  },
} satisfies Prisma.RunInclude;

export function toBrokenCall(call: ModelCallRow): BrokenCall {
  return {
    id: call.id,
    status: BrokenCall.shape.status.parse(call.status),
    model: call.model,
    usage: {
      input_tokens: call.inputTokens,
      output_tokens: call.outputTokens,
      cached_tokens: call.cachedTokens,
      cost_usd: call.costUsd,
    },
    estimated: call.estimated,
    started_at: call.startedAt.toISOString(),
    ended_at: (call.endedAt ?? call.startedAt).toISOString(),
  };
}
