import { z } from "zod";
import { refusal } from "./errors";

/** What a token may do. Each scope includes those before it. */
export const Scope = z.enum(["read", "run", "admin"]);
export type Scope = z.infer<typeof Scope>;

export function covers(held: Scope, needed: Scope): boolean {
  return Scope.options.indexOf(held) >= Scope.options.indexOf(needed);
}

export function requireScope(held: Scope, needed: Scope): void {
  if (!covers(held, needed)) throw refusal("forbidden", "http.scopeTooSmall", { held, needed });
}
