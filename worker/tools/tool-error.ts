import { invalidInline, type Refusal } from "@/lib/domain/errors";

/** A refusal that becomes a tool's result. A model reads it, so it is in English only. */
export function toolError(text: string): Refusal {
  return invalidInline(undefined, text, text);
}
