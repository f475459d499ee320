import type { ErrorCode } from "@/lib/domain/errors";

/** What a failed request carries under `error`. `internal` is a bug in Belfry. */
export interface ErrorBody {
  code: ErrorCode | "method_not_allowed" | "internal";
  message: string;
  field?: string;
}

/** A server action never throws at its caller, since Next would hide the message. */
export type ActionResult<Data> = { ok: true; data: Data; replayed?: boolean } | { ok: false; error: ErrorBody };

export const KEY_HEADER = "Idempotency-Key";

/** A server action takes no headers, so its key travels in its input, under this name. */
export const KEY_FIELD = "idempotency_key";
