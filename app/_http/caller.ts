import { authenticate, type Caller } from "@/lib/commands/access/authenticate";
import { requireScope, type Scope } from "@/lib/domain/scope";
import { SESSION_KEY } from "@/lib/domain/wire/access";
import { bearerOf, tokenGate } from "@/lib/host/owner-token";
import { db } from "./db";
import { checkSite } from "./site";

const gate = tokenGate("program");

/** Who sent the request. Throws a refusal unless they hold `scope`. */
export async function authorize(headers: Headers, scope: Scope): Promise<Caller> {
  const foreign = checkSite(headers);
  if (foreign) throw foreign;
  const credentials = {
    token: bearerOf(headers.get("authorization")),
    cookieHeader: headers.get("cookie"),
    sessionKey: headers.get(SESSION_KEY),
  };
  const caller = await authenticate(db(), credentials, gate);
  requireScope(caller.scope, scope);
  return caller;
}
