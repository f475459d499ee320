import { type NextRequest, NextResponse } from "next/server";
import { checkDeclaredSize, readBody } from "@/app/_http/body";
import { authorize } from "@/app/_http/caller";
import { contentPolicy } from "@/app/_http/content-policy";
import { db } from "@/app/_http/db";
import { errorResponse, explain } from "@/app/_http/error-response";
import { signInByForm, signInByLink } from "@/app/_http/sign-in";
import { checkSite } from "@/app/_http/site";
import { socketWorker } from "@/app/_http/socket-worker";
import { findSession, sessionSecretIn } from "@/lib/commands/access/authenticate";
import { isOutage } from "@/lib/db/errors";
import { isRefusal, refusal } from "@/lib/domain/errors";

export const config = {
  // /api guards itself, and must: Next holds back a proxy's answer, even a 413, until the whole body has arrived.
  matcher: "/((?!api/|_next/static/|icon\\.svg$|favicon\\.ico$).*)",
};

const SIGN_IN = "/sign-in";

async function forwardSocket(url: URL): Promise<Response> {
  const worker = await socketWorker();
  if (!worker) throw refusal("unavailable", "http.noWorker");
  return NextResponse.rewrite(new URL(`/socket.io/${url.search}`, worker));
}

function toSignIn(url: URL, error?: "wrong" | "scope" | "ended"): Response {
  const target = new URL(SIGN_IN, url);
  url.searchParams.delete("_rsc");
  if (url.pathname !== "/" && url.pathname !== SIGN_IN) target.searchParams.set("next", url.pathname + url.search);
  if (error) target.searchParams.set("error", error);
  return NextResponse.redirect(target);
}

async function followLink(request: NextRequest, url: URL): Promise<Response> {
  try {
    return await signInByLink(request);
  } catch (error) {
    if (!isRefusal(error) || error.code === "rate_limited") throw error;
    url.searchParams.delete("token");
    // An old bookmark still opens in a browser that is signed in.
    if (await findSession(db(), sessionSecretIn(request.headers.get("cookie")))) return NextResponse.redirect(url);
    return toSignIn(url, error.code === "forbidden" ? "scope" : "wrong");
  }
}

function servePage(request: NextRequest): Response {
  const nonce = crypto.randomUUID();
  const policy = contentPolicy(nonce, request.headers.get("host") ?? "");
  const headers = new Headers(request.headers);
  // Next takes the nonce for its own scripts from the request's policy.
  headers.set("content-security-policy", policy);
  headers.set("x-nonce", nonce);
  // Next holds an action's Origin against this header, which a reverse proxy may not set. The Origin has passed.
  const origin = headers.get("origin");
  if (origin) headers.set("x-forwarded-host", new URL(origin).host);
  return NextResponse.next({ request: { headers }, headers: { "content-security-policy": policy } });
}

/** A navigation can't carry the session key, so the cookie alone gets a page, which holds no data. */
async function guardPage(request: NextRequest, url: URL, reads: boolean): Promise<Response> {
  const secret = sessionSecretIn(request.headers.get("cookie"));
  try {
    if (!reads || !(await findSession(db(), secret))) await authorize(request.headers, "read");
  } catch (error) {
    // The page then says that the database is away. An action checks its caller again.
    if (isOutage(error)) return servePage(request);
    if (reads && isRefusal(error)) return toSignIn(url, secret ? "ended" : undefined);
    throw error;
  }
  return servePage(request);
}

async function admit(request: NextRequest): Promise<Response> {
  const foreign = checkSite(request.headers);
  if (foreign) throw foreign;
  checkDeclaredSize(request.headers);
  if (request.headers.has("transfer-encoding")) await readBody(request);

  const url = new URL(request.url);
  if (url.pathname.replace(/\/$/, "") === "/socket.io") return forwardSocket(url);
  const reads = request.method === "GET" || request.method === "HEAD";
  if (reads && url.searchParams.has("token")) return followLink(request, url);
  if (url.pathname !== SIGN_IN) return guardPage(request, url, reads);
  return reads ? servePage(request) : signInByForm(request);
}

export async function proxy(request: NextRequest): Promise<Response> {
  const response = await admit(request).catch((error: unknown) => errorResponse(explain(error, request.headers)));
  const refusedUpgrade = request.headers.get("upgrade")?.toLowerCase() === "websocket" && response.status >= 300;
  // Next drops any answer to an upgrade and leaves the socket open. One that is routed to a page, it closes.
  return refusedUpgrade ? NextResponse.rewrite(new URL(SIGN_IN, request.url)) : response;
}
