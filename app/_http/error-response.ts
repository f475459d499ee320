import { asRefusal } from "@/lib/db/errors";
import { ERROR_STATUS, isRefusal } from "@/lib/domain/errors";
import { LOCALE_COOKIE, pickLocale } from "@/lib/domain/locale";
import { SESSION_KEY } from "@/lib/domain/wire/access";
import type { ErrorBody } from "@/lib/domain/wire/action";
import { readCookie } from "@/lib/host/cookie";
import { log } from "@/lib/host/log";
import type { Locale } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";

const STATUS = { ...ERROR_STATUS, method_not_allowed: 405, internal: 500 };

export function localeOf(headers: Headers): Locale {
  return pickLocale(readCookie(headers.get("cookie"), LOCALE_COOKIE), headers.get("accept-language"));
}

/** What to tell the caller about anything thrown, in their language. A bug is logged and not described. */
export function explain(error: unknown, headers: Headers): ErrorBody {
  const refusal = isRefusal(error) ? error : asRefusal(error);
  if (refusal) {
    // Only our pages send a session's key.
    const said = headers.has(SESSION_KEY) ? refusal.plain : refusal.words;
    return { code: refusal.code, message: said[localeOf(headers)], field: refusal.field };
  }
  log.error({ err: error }, "a request failed");
  return { code: "internal", message: words("http.internal")[localeOf(headers)] };
}

export function errorResponse(error: ErrorBody): Response {
  const response = Response.json({ error }, { status: STATUS[error.code] });
  if (error.code === "unauthorized") response.headers.set("www-authenticate", "Bearer");
  if (error.code === "rate_limited") response.headers.set("retry-after", "60");
  return response;
}
