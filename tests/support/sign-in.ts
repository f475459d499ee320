import type { BrowserContext } from "@playwright/test";
import { SESSION_KEY } from "@/lib/domain/wire/access";

/** Signs a context in without loading a page. */
export async function signInContext(context: BrowserContext, origin: string, token: string): Promise<void> {
  const { key } = await (await context.request.post(`${origin}/sign-in`, { data: { token } })).json();
  await context.addInitScript(
    (given) => {
      if (location.origin === given.origin) localStorage[given.name] ??= given.key;
    },
    { origin, name: SESSION_KEY, key },
  );
}

/** The headers that a signed-in browser sends. */
export async function sessionHeaders(origin: string, token: string) {
  const response = await fetch(`${origin}/sign-in`, { method: "POST", body: JSON.stringify({ token }) });
  const { key } = (await response.json()) as { key: string };
  return { cookie: response.headers.getSetCookie()[0]?.split(";")[0] ?? "", [SESSION_KEY]: key };
}
