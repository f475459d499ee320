import { newId } from "@/lib/domain/ids";
import { type ActionResult, KEY_HEADER } from "@/lib/domain/wire/action";
import { keep, readKept } from "./kept";

// An intent is one thing that a person means to do. It has one idempotency key from its first try until the server
// says that it is done, so trying again after a lost answer does it once.

type Send<Data> = (key: string) => Promise<ActionResult<Data>>;

const inFlight = new Set<string>();

/** A button's intent goes by what it acts on: the next thing done to the same row or settings takes its place. */
export function subjectOf(input: unknown): string {
  const fields: Record<string, unknown> = { ...(input as object) };
  return typeof fields.id === "string" ? fields.id : Object.keys(fields).join();
}

export function endIntent(name: string): void {
  keep(`intent:${name}`, undefined);
}

/** An earlier try with this key got through, and asked for something else. */
export function isKeyUsed(result: ActionResult<unknown>): boolean {
  return !result.ok && result.error.field === KEY_HEADER;
}

/** Any other failure keeps the key, since it says nothing of the tries before it. */
export async function tryIntent<Data>(name: string, send: Send<Data>): Promise<ActionResult<Data>> {
  const kept = readKept<string>(`intent:${name}`);
  // What is asked while an answer is still awaited is no second try.
  const key = kept === undefined || inFlight.has(kept) ? newId() : kept;
  keep(`intent:${name}`, key);
  inFlight.add(key);
  const result = await send(key);
  inFlight.delete(key);
  if ((result.ok || isKeyUsed(result)) && readKept(`intent:${name}`) === key) endIntent(name);
  return result;
}
