import { type NextRequest, NextResponse } from "next/server";
import { checkDeclaredSize, readBody } from "@/app/_http/body";
import { contentPolicy } from "@/app/_http/content-policy";
import { errorResponse, explain } from "@/app/_http/error-response";
import { checkOwner, checkSignIn, hasSession, sessionCookie } from "@/app/_http/session";
import { checkSite } from "@/app/_http/site";
import { socketWorker } from "@/app/_http/socket-worker";
import { refusal } from "@/lib/domain/errors";
import { config as belfry } from "@/lib/host/config";

export const config = {
  // /api guards itself, and must: Next holds back a proxy's answer, even a 413, until the whole body has arrived.
  matcher: "/((?!api/|_next/static/|icon\\.svg$|favicon\\.ico$).*)",
};

const SIGN_IN = "/sign-in";

async function forwardSocket(request: NextRequest, url: URL): Promise<Response> {
  const worker = await socketWorker();
  if (!worker) throw refusal("unavailable", "http.noWorker");
  // A worker takes only the token, never the cookie, so a page that finds its port has nothing to ride on.
  const headers = new Headers(request.headers);
  if (hasSession(headers)) headers.set("authorization", `Bearer ${belfry().token}`);
  headers.delete("cookie");
  return NextResponse.rewrite(new URL(`/socket.io/${url.search}`, worker), { request: { headers } });
}

function toSignIn(url: URL, error?: "wrong" | "limited"): Response {
  const target = new URL(SIGN_IN, url);
  url.searchParams.delete("_rsc");
  if (url.pathname !== "/" && url.pathname !== SIGN_IN) target.searchParams.set("next", url.pathname + url.search);
  if (error) target.searchParams.set("error", error);
  return NextResponse.redirect(target);
}

/** `/?token=…`: sets the cookie, and takes the token out of the address. */
function signIn(request: NextRequest, url: URL): Response {
  // An unescaped + in a link arrives as a space, which no token holds.
  const token = url.searchParams.get("token")?.trim().replaceAll(" ", "+") ?? null;
  url.searchParams.delete("token");
  const refused = hasSession(request.headers) ? null : checkSignIn(token);
  if (refused?.code === "rate_limited") throw refused;
  if (refused) return toSignIn(url, "wrong");
  const response = NextResponse.redirect(url.pathname === SIGN_IN ? new URL("/", url) : url);
  response.cookies.set(sessionCookie(request.headers));
  return response;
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

async function admit(request: NextRequest): Promise<Response> {
  const foreign = checkSite(request.headers);
  if (foreign) throw foreign;
  checkDeclaredSize(request.headers);
  if (request.headers.has("transfer-encoding")) await readBody(request);

  const url = new URL(request.url);
  if (url.pathname.replace(/\/$/, "") === "/socket.io") return forwardSocket(request, url);
  const reads = request.method === "GET" || request.method === "HEAD";
  if (reads && url.searchParams.has("token")) return signIn(request, url);
  const stranger = url.pathname === SIGN_IN ? null : checkOwner(request.headers);
  if (!stranger) return servePage(request);
  if (reads) return toSignIn(url);
  throw stranger;
}

export async function proxy(request: NextRequest): Promise<Response> {
  const response = await admit(request).catch((error: unknown) => errorResponse(explain(error, request.headers)));
  const refusedUpgrade = request.headers.get("upgrade")?.toLowerCase() === "websocket" && response.status >= 300;
  // Next drops any answer to an upgrade and leaves the socket open. One that is routed to a page, it closes.
  return refusedUpgrade ? NextResponse.rewrite(new URL(SIGN_IN, request.url)) : response;
}
