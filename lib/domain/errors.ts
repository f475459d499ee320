import type { Words } from "@/lib/i18n/locales";
import { type MessageKey, type MessageValues, plainly, words } from "@/lib/i18n/words";

export const ERROR_STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
  storage_full: 507,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A refusal whose message tells a person or a model what to change. Anything else that is thrown is a bug. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: ErrorCode,
    readonly words: Words,
    readonly field?: string,
    /** What a page shows. Programs and models get `words`, which may name arguments. */
    readonly plain: Words = plainly(words),
  ) {
    super(words.en);
  }
}

/** By name, since the web's bundles each hold their own copy of the class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}

export function refusal<Key extends MessageKey>(code: ErrorCode, key: Key, ...values: MessageValues<Key>): Refusal {
  return new Refusal(code, words(key, ...values));
}

/** `field` is the argument to correct, so that a form can show the message beside it. */
export function invalid<Key extends MessageKey>(
  field: string | undefined,
  key: Key,
  ...values: MessageValues<Key>
): Refusal {
  return new Refusal("invalid", words(key, ...values), field);
}

export function requestTooLarge(maxBytes: number): Refusal {
  const size = maxBytes >= 1e6 ? `${maxBytes / 1e6} MB` : `${Math.round(maxBytes / 1000)} KB`;
  return refusal("too_large", "errors.requestTooLarge", { size });
}

type NounOf<Key> = Key extends `errors.noun.${infer Noun}` ? Noun : never;

export function notFound(noun: NounOf<MessageKey>, id: string): Refusal {
  return refusal("not_found", "errors.notFound", {
    noun: words(`errors.noun.${noun}`),
    id: JSON.stringify(id.slice(0, 40)),
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
