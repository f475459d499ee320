export type Locale = "en" | "zh";

/** A sentence that Belfry itself says, in every language of the interface. */
export type Words = Record<Locale, string>;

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
  ) {
    super(words.en);
  }
}

/** By name, since the web's bundles each hold their own copy of the class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}

export function invalid(field: string | undefined, en: string, zh: string): Refusal {
  return new Refusal("invalid", { en, zh }, field);
}

export function requestTooLarge(maxBytes: number): Refusal {
  const size = maxBytes >= 1e6 ? `${maxBytes / 1e6} MB` : `${Math.round(maxBytes / 1000)} KB`;
  return new Refusal("too_large", { en: `The request is larger than ${size}.`, zh: `请求超过了 ${size}。` });
}

const NOUNS = {
  conversation: "对话",
  task: "任务",
  schedule: "定时任务",
  card: "通知",
  approval: "审批",
  grant: "授权",
  channel: "渠道",
  delivery: "推送",
} as const;

export function notFound(noun: keyof typeof NOUNS, id: string): Refusal {
  const shown = JSON.stringify(id.slice(0, 40));
  return new Refusal("not_found", {
    en: `No ${noun} has the id ${shown}.`,
    zh: `找不到 ID 为 ${shown} 的${NOUNS[noun]}。`,
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
