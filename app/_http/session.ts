import { createHmac } from "node:crypto";
import type { Refusal } from "@/lib/domain/errors";
import { config } from "@/lib/host/config";
import { bearerOf, sameSecret, tokenGate } from "@/lib/host/owner-token";
import { readCookie } from "./cookie";
import { checkSite } from "./site";

interface SessionCookie {
  name: string;
  value: string;
  httpOnly: true;
  sameSite: "lax";
  secure: boolean;
  path: "/";
  maxAge: number;
}

const YEAR_SECONDS = 365 * 86_400;

/** Keyed by the secret, so that trying cookies is no way round the limit on guessing the token. */
function derive(purpose: string): string {
  return createHmac("sha256", config().secret).update(`${purpose}:${config().token}`).digest("hex");
}

/** Cookies ignore ports, so each instance names its own, and two on one host don't sign each other out. */
function cookieName(): string {
  return `belfry_session_${derive("cookie name").slice(0, 8)}`;
}

export function sessionCookie(headers: Headers): SessionCookie {
  const { publicUrl } = config();
  const atPublicUrl = publicUrl === `https://${headers.get("host")}`;
  return {
    name: cookieName(),
    value: derive("session"),
    httpOnly: true,
    // Not strict: a link in a push notification or an e-mail must open signed in.
    sameSite: "lax",
    secure: atPublicUrl || headers.get("x-forwarded-proto") === "https",
    path: "/",
    maxAge: YEAR_SECONDS,
  };
}

export function hasSession(headers: Headers): boolean {
  return sameSecret(readCookie(headers, cookieName()) ?? "", derive("session"));
}

export const checkSignIn = tokenGate("person");
const checkBearer = tokenGate("program");

/** Null when the request is the owner's. */
export function checkOwner(headers: Headers): Refusal | null {
  return checkSite(headers) ?? (hasSession(headers) ? null : checkBearer(bearerOf(headers.get("authorization"))));
}
