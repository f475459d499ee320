import type { ModelTarget } from "@/lib/domain/settings";
import { causeOf } from "./error-cause";
import type { ProviderError } from "./provider-error";

/** How a request states its output limit. */
export interface OutputLimit {
  tokens: number | undefined;
  /** OpenAI's reasoning models refuse `max_tokens`, also behind a compatible address. */
  asCompletionTokens: boolean;
}

/** Below this, what is wrong is the prompt's length or the account's allowance. */
const LOWEST = 1024;
const MODELS_KEPT = 100;

/** Some servers count the limit against the window, a minute's allowance or the credit left. */
const BLAMES_LIMIT = /max_?(output_?|completion_|new_)?tokens|in the (completion|output)|request too large/i;

/** No API tells every model's maximum, so it is learnt from refusals, which cost nothing. */
const learnt = new Map<string, OutputLimit>();

function keyOf({ id, baseUrl }: ModelTarget): string {
  return `${id} ${baseUrl}`;
}

export function outputLimitFor(target: ModelTarget, wanted: number | undefined): OutputLimit {
  const known = learnt.get(keyOf(target));
  return {
    tokens: wanted && Math.min(wanted, known?.tokens ?? wanted),
    asCompletionTokens: known?.asCompletionTokens ?? false,
  };
}

/** The limit to try next, if the provider refused a request for the one that it had. */
export function limitAfterRefusal(target: ModelTarget, tried: OutputLimit, error: ProviderError): OutputLimit | null {
  const said = `${error.message} ${error.body}`;
  const cause = causeOf(error);
  if (!tried.tokens || !BLAMES_LIMIT.test(said) || !["rejected", "too_long", "quota"].includes(cause)) return null;
  if (learnt.size >= MODELS_KEPT) learnt.clear();
  if (target.provider === "compatible" && !tried.asCompletionTokens && /use \W*max_completion_tokens/i.test(said)) {
    learnt.set(keyOf(target), { tokens: undefined, asCompletionTokens: true });
    return { ...tried, asCompletionTokens: true };
  }
  if (tried.tokens <= LOWEST) return null;
  return { ...tried, tokens: 2 ** Math.ceil(Math.log2(tried.tokens) - 1) };
}

/** For a lower limit that was accepted. One that depended on the prompt or the credit isn't worth keeping. */
export function rememberLimit(target: ModelTarget, accepted: OutputLimit, refusal: ProviderError): void {
  if (causeOf(refusal) === "rejected" && !/input|context/i.test(refusal.message)) learnt.set(keyOf(target), accepted);
}
