import { refusal } from "./errors";

/** What a token may do. Each scope includes those before it. */
export const SCOPES = ["read", "run", "admin"] as const;
export type Scope = (typeof SCOPES)[number];

export function covers(held: Scope, needed: Scope): boolean {
  return SCOPES.indexOf(held) >= SCOPES.indexOf(needed);
}

export function requireScope(held: Scope, needed: Scope): void {
  if (!covers(held, needed)) throw refusal("forbidden", "http.scopeTooSmall", { held, needed });
}
