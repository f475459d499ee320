import { createHash, createHmac, randomBytes } from "node:crypto";
import { config } from "./config";

function randomSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** The prefix lets people and secret scanners tell what it is. */
export function newToken(): string {
  return `belfry_${randomSecret()}`;
}

export function isNamedToken(text: string): boolean {
  return /^belfry_[\w-]{43}$/.test(text);
}

export function newSessionSecret(): string {
  return randomSecret();
}

/** Unsalted and fast, which is enough for 256 random bits. */
export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** Keyed by BELFRY_SECRET, so that no derived value helps to guess the owner's token. */
function derive(purpose: string): string {
  return createHmac("sha256", config().secret).update(`${purpose}:${config().token}`).digest("hex");
}

/** Cookies ignore ports, so each instance names its own, and two on one host don't sign each other out. */
export function sessionCookieName(): string {
  return `belfry_session_${derive("cookie name").slice(0, 8)}`;
}

/** Changes with the owner's token, and so ends every session. */
export function sessionIssuer(): string {
  return derive("session issuer");
}

/**
 * A browser sends its cookie to every port of the host, so the cookie alone proves nothing. It must come with this
 * key, which the browser keeps in localStorage, where only our own origin can read it.
 */
export function sessionKeyOf(sessionSecret: string): string {
  return derive(`session key ${sessionSecret}`);
}
