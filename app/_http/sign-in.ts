import { NextResponse } from "next/server";
import { z } from "zod";
import { authenticateToken, sessionSecretIn } from "@/lib/commands/access/authenticate";
import { openSession } from "@/lib/commands/access/sessions";
import { parseInput } from "@/lib/domain/input";
import { LIMITS } from "@/lib/domain/limits";
import { SESSION_KEY } from "@/lib/domain/wire/access";
import { config } from "@/lib/host/config";
import { sessionCookieName, sessionKeyOf } from "@/lib/host/credentials";
import { tokenGate } from "@/lib/host/owner-token";
import { parseJson, readBody } from "./body";
import { contentPolicy } from "./content-policy";
import { db } from "./db";

const gate = tokenGate("person");

const Pasted = z.object({ token: z.string().trim().optional() });

/** Sets the session's cookie on the response that `deliverKey` makes to carry its key. */
async function signIn(
  { headers }: Request,
  token: string | null,
  deliverKey: (key: string) => NextResponse,
): Promise<Response> {
  const caller = await authenticateToken(db(), token, gate);
  const held = sessionSecretIn(headers.get("cookie"));
  const secret = await openSession(db(), caller, held, headers.get("user-agent") ?? "");
  const response = deliverKey(sessionKeyOf(secret));
  response.headers.set("cache-control", "no-store");
  response.cookies.set({
    name: sessionCookieName(),
    value: secret,
    httpOnly: true,
    // Not strict: a link in a push notification or an e-mail must open signed in.
    sameSite: "lax",
    secure: config().publicUrl === `https://${headers.get("host")}` || headers.get("x-forwarded-proto") === "https",
    path: "/",
    maxAge: LIMITS.sessionDays * 86_400,
  });
  return response;
}

/** An unescaped + in a link arrives as a space, which no token holds. */
function tokenInLink(link: string): string | null {
  return new URL(link).searchParams.get("token")?.trim().replaceAll(" ", "+") ?? null;
}

/**
 * `/?token=…`: a page that stores the key and moves on to the same address without the token. A redirect could carry
 * the key only in a cookie or in the address, where others see it.
 */
export function signInByLink(request: Request): Promise<Response> {
  return signIn(request, tokenInLink(request.url), (key) => {
    const nonce = crypto.randomUUID();
    const page = `<!doctype html><meta name="color-scheme" content="light dark"><title>Belfry</title>
<link rel="icon" href="/icon.svg"><script nonce="${nonce}">
localStorage.setItem("${SESSION_KEY}", "${key}");
const url = new URL(location.href);
url.searchParams.delete("token");
if (url.pathname === "/sign-in") url.pathname = "/";
location.replace(url);
</script>`;
    const policy = contentPolicy(nonce, request.headers.get("host") ?? "");
    return new NextResponse(page, {
      headers: {
        "content-type": "text/html; charset=utf-8",
        "content-security-policy": policy,
        // A request's Referer would otherwise hold the token.
        "referrer-policy": "no-referrer",
      },
    });
  });
}

/** The form's `{token}`, answered with `{key}`. People paste the whole link as often as the token in it. */
export async function signInByForm(request: Request): Promise<Response> {
  const { token = "" } = parseInput(Pasted, parseJson(await readBody(request)));
  return signIn(request, (URL.canParse(token) && tokenInLink(token)) || token, (key) => NextResponse.json({ key }));
}
